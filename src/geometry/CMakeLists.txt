pawl_layer(geometry USES expression PRIVATE Boost::headers)

pawl_layer(model USES expression PRIVATE Boost::headers)

pawl_layer(geometry USES base PRIVATE Boost::headers)

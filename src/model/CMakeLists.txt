pawl_layer(model USES base PRIVATE Boost::headers)

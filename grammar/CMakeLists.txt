pawl_layer(grammar USES base PRIVATE Boost::headers)

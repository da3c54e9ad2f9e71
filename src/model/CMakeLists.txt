pawl_layer(model USES expression geometry PRIVATE Boost::headers)

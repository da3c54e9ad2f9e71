pawl_layer(expression USES base PRIVATE Boost::headers)
target_compile_options(pawl_expression PRIVATE $<$<CONFIG:Release>:-O3>)

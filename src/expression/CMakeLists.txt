pawl_layer(expression USES base)
target_compile_options(pawl_expression PRIVATE $<$<CONFIG:Release>:-O3>)

pawl_layer(expression USES base)

pawl_layer(state USES model)

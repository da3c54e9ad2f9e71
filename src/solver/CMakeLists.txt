pawl_layer(solver USES physics)

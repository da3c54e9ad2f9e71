pawl_layer(parts USES base)

pawl_layer(parts USES expression geometry)

pawl_layer(import USES geometry)

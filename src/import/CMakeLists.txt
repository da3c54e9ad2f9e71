pawl_layer(import USES base)

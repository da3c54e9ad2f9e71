pawl_layer(language USES grammar expression import parts plugin results)

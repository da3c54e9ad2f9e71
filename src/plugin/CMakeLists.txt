pawl_layer(plugin USES physics PRIVATE ${CMAKE_DL_LIBS})
install(FILES pawl_plugin.h TYPE INCLUDE)

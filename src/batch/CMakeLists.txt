find_package(HDF5 REQUIRED COMPONENTS C)  # for its headers; the library comes with the results layer

pawl_layer(batch USES language PRIVATE Boost::headers nlohmann_json::nlohmann_json ${ZLIB_LIBRARY})
target_include_directories(pawl_batch SYSTEM PRIVATE ${HDF5_C_INCLUDE_DIRS})

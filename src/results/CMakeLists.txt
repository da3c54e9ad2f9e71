# HDF5 is linked statically: its shared library, with those that it needs in turn, adds 3 ms to every start.
set(HDF5_USE_STATIC_LIBRARIES ON)
find_package(HDF5 REQUIRED COMPONENTS C)
list(POP_FRONT HDF5_C_LIBRARIES HDF5_ITSELF)  # the linker drops those of the rest that prove not to be needed
list(FILTER HDF5_C_LIBRARIES EXCLUDE REGEX "/libs?z\\.so")
find_library(SZIP_LIBRARY NAMES libsz.a sz REQUIRED)
find_library(AEC_LIBRARY NAMES libaec.a aec REQUIRED)
find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)

pawl_layer(results USES solver
  PRIVATE nlohmann_json::nlohmann_json ${HDF5_ITSELF} ${SZIP_LIBRARY} ${AEC_LIBRARY} ${ZLIB_LIBRARY} ${HDF5_C_LIBRARIES})
target_include_directories(pawl_results SYSTEM PRIVATE ${HDF5_C_INCLUDE_DIRS})
target_compile_definitions(pawl_results PUBLIC PAWL_VERSION="${PROJECT_VERSION}")

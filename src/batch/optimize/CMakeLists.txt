# NLopt is not linked: see nlopt_library.hpp.
find_package(NLopt REQUIRED CONFIG)
set_target_properties(NLopt::nlopt PROPERTIES IMPORTED_GLOBAL TRUE)  # pawl_batch belongs to the folder above
target_include_directories(pawl_batch SYSTEM PRIVATE ${NLOPT_INCLUDE_DIRS})
set_source_files_properties(nlopt_library.cpp TARGET_DIRECTORY pawl_batch
  PROPERTIES COMPILE_DEFINITIONS PAWL_NLOPT_FILE="$<TARGET_SONAME_FILE_NAME:NLopt::nlopt>")
target_link_libraries(pawl_batch PRIVATE ${CMAKE_DL_LIBS})

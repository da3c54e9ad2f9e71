find_package(doctest REQUIRED)

add_library(pawl_test_main STATIC main.cpp)
target_link_libraries(pawl_test_main PUBLIC doctest::doctest)

# One test program for each folder here, which tests the layer of the same name.
function(pawl_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE pawl_test_main ${ARGN})
  target_compile_options(test_${folder} PRIVATE -O1)
  add_test(NAME ${folder} COMMAND test_${folder})
endfunction()

pawl_tests(import pawl_import)
pawl_tests(parts pawl_parts)

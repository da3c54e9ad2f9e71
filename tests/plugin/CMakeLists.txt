add_subdirectory(${PROJECT_SOURCE_DIR}/tools/plugin ${PROJECT_BINARY_DIR}/tools/plugin)

function(pawl_test_plugin name source)
  add_library(${name} MODULE ${source})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src/plugin)
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE m)
  set_target_properties(${name} PROPERTIES PREFIX "" C_STANDARD 99 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
endfunction()

pawl_test_plugin(actor actor.c)
pawl_test_plugin(functions functions.c)
pawl_test_plugin(no_version stranger.c)
pawl_test_plugin(no_entry stranger.c AHEAD=0)
pawl_test_plugin(next_minor stranger.c AHEAD=1)
pawl_test_plugin(next_major stranger.c AHEAD=1000)

add_test(NAME plugin COMMAND ${PAWL_PYTHON} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR})
set(environment PAWL=$<TARGET_FILE:pawl> PLUGINS=${CMAKE_CURRENT_BINARY_DIR} EXAMPLE=$<TARGET_FILE:float_on_waves>
  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli)
set_tests_properties(plugin PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)

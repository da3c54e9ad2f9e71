# The example plug-in. It builds on its own, so this folder can be copied as the start of another.
cmake_minimum_required(VERSION 3.22)
project(float_on_waves LANGUAGES C)

find_path(PAWL_INCLUDE_DIR pawl_plugin.h HINTS ${CMAKE_CURRENT_SOURCE_DIR}/../../src/plugin REQUIRED)

add_library(float_on_waves MODULE float_on_waves.c)
target_include_directories(float_on_waves PRIVATE ${PAWL_INCLUDE_DIR})
target_link_libraries(float_on_waves PRIVATE m)
set_target_properties(float_on_waves PROPERTIES PREFIX "" C_STANDARD 99 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)

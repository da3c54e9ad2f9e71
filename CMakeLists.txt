cmake_minimum_required(VERSION 3.22)
project(pawl VERSION 0.1.0 LANGUAGES C CXX)

option(PAWL_TESTS "Build the tests" ON)
option(PAWL_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})  # so that checkouts share it
endif()

find_package(Boost 1.74 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

# A product is fused with a sum only where the code says so: otherwise the bits would depend on the instruction set.
add_compile_options(-ffp-contract=off -fno-math-errno -ffunction-sections -fdata-sections)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${PAWL_WERROR}>:-Werror>)
add_compile_definitions(EIGEN_DONT_PARALLELIZE)

# pawl_layer(name USES layers... PRIVATE libraries...) makes a library of the current folder's sources.
function(pawl_layer name)
  cmake_parse_arguments(LAYER "" "" "USES;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|kernels)\\.cpp$")
  add_library(pawl_${name} STATIC ${sources})
  target_include_directories(pawl_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
  list(TRANSFORM LAYER_USES PREPEND pawl_)
  target_link_libraries(pawl_${name} PUBLIC ${LAYER_USES} PRIVATE ${LAYER_PRIVATE})
endfunction()

# The layers, lowest first. Each links only what it may use: see docs/architecture.md.
add_subdirectory(src/base)
add_subdirectory(grammar)
add_subdirectory(src/expression)
add_subdirectory(src/import)
add_subdirectory(src/model)
add_subdirectory(src/parts)
add_subdirectory(src/state)
add_subdirectory(src/physics)
add_subdirectory(src/plugin)
add_subdirectory(src/solver)
add_subdirectory(src/results)
add_subdirectory(src/language)
add_subdirectory(src/batch)
add_subdirectory(src/cli)

if(PAWL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

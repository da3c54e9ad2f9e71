pawl_layer(physics USES state)

# pawl_kernels(user target table lanes flags...) compiles the kernels for one instruction set, into the target `user`.
function(pawl_kernels user target table lanes)
  add_library(pawl_${target} OBJECT ${PROJECT_SOURCE_DIR}/src/physics/kernels/kernels.cpp)
  target_include_directories(pawl_${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(pawl_${target} PRIVATE PAWL_TARGET=${target} PAWL_TABLE=${table} PAWL_LANES=${lanes})
  target_compile_options(pawl_${target} PRIVATE -O2 -Wno-psabi ${ARGN})
  target_sources(${user} PRIVATE $<TARGET_OBJECTS:pawl_${target}>)
endfunction()

pawl_kernels(pawl_physics baseline kBaselineKernels 2)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  pawl_kernels(pawl_physics avx2 kAvx2Kernels 4 -mavx2 -mfma -mpopcnt)
  pawl_kernels(pawl_physics avx512 kAvx512Kernels 8 -mavx512f -mavx512dq -mavx512vl -mfma -mpopcnt)
endif()

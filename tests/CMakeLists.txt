find_package(doctest REQUIRED)

add_library(pawl_test_main STATIC main.cpp)
target_link_libraries(pawl_test_main PUBLIC doctest::doctest)

add_library(pawl_test_support STATIC support/sandbox.cpp)
target_include_directories(pawl_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(pawl_test_support PUBLIC pawl_language doctest::doctest nlohmann_json::nlohmann_json)
target_compile_options(pawl_test_support PRIVATE -O1)

# One test program for each folder here, which tests the layer of the same name.
function(pawl_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE pawl_test_main ${ARGN})
  target_compile_options(test_${folder} PRIVATE -O1)
  add_test(NAME ${folder} COMMAND test_${folder})
  set_tests_properties(${folder} PROPERTIES TIMEOUT 600)  # so that a hang ends as a failure
endfunction()

pawl_tests(base pawl_base)
pawl_tests(grammar pawl_grammar)
pawl_tests(expression pawl_expression)
pawl_tests(import pawl_import)
pawl_tests(parts pawl_parts)
pawl_tests(results pawl_test_support)
pawl_tests(language pawl_test_support)
pawl_tests(batch pawl_batch)
pawl_tests(physics pawl_physics)
pawl_tests(solver pawl_test_support)
target_compile_definitions(test_solver PRIVATE PAWL_SAMPLES="${PROJECT_SOURCE_DIR}/samples")

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # Eight lanes without AVX-512, so that any AVX2 machine can check that the width does not change the bits.
  pawl_kernels(test_solver wide kWideKernels 8 -mavx2 -mfma)
  target_compile_definitions(test_solver PRIVATE PAWL_HAS_WIDE_KERNELS)

  foreach(target avx2 avx512)
    add_test(NAME symbols/${target}
      COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DNAMESPACE=${target} "-DOBJECTS=$<TARGET_OBJECTS:pawl_${target}>"
        -P ${CMAKE_CURRENT_SOURCE_DIR}/support/private_symbols.cmake)
  endforeach()
endif()

# Each of these macros checks itself with EXPECT.
file(GLOB macros CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${CMAKE_CURRENT_SOURCE_DIR}/*/macros/*.macro ${PROJECT_SOURCE_DIR}/samples/*.macro)
foreach(macro ${macros})
  string(REGEX REPLACE "^tests/|macros/|\\.macro$" "" name ${macro})
  set(options --quiet --overwrite --out ${CMAKE_CURRENT_BINARY_DIR}/out/${name})
  if(NOT macro MATCHES "^tests/solver/")  # those provoke warnings on purpose
    list(APPEND options --strict)
  endif()
  if(macro STREQUAL "samples/pour.macro")
    list(APPEND options --set count=2000)
  endif()
  add_test(NAME ${name} COMMAND pawl run ${PROJECT_SOURCE_DIR}/${macro} ${options})
endforeach()

add_test(NAME reference
  COMMAND ${CMAKE_COMMAND} -DPAWL=$<TARGET_FILE:pawl> -DREFERENCE=${PROJECT_SOURCE_DIR}/docs/reference.md
    -P ${CMAKE_CURRENT_SOURCE_DIR}/support/reference.cmake)

# The first python3 on the path may be one that does not see the system's packages.
if(NOT PAWL_PYTHON)
  find_program(PATH_PYTHON python3)
  foreach(python ${PATH_PYTHON} /usr/bin/python3)
    execute_process(COMMAND ${python} -c "import h5py, numpy" RESULT_VARIABLE failure OUTPUT_QUIET ERROR_QUIET)
    if(NOT failure)
      set(PAWL_PYTHON ${python} CACHE FILEPATH "A Python with h5py and numpy, for the tests" FORCE)
      break()
    endif()
  endforeach()
endif()
if(NOT PAWL_PYTHON)
  message(WARNING "No python3 here can import h5py and numpy, so the cli test will fail; install python3-h5py")
  set(PAWL_PYTHON /usr/bin/python3)
endif()
add_test(NAME cli COMMAND ${PAWL_PYTHON} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/cli)
set_tests_properties(cli PROPERTIES ENVIRONMENT PAWL=$<TARGET_FILE:pawl> TIMEOUT 600)

add_subdirectory(plugin)

# Each of these starts a Slurm of its own.
foreach(topic shares requeueing time_limit)
  add_test(NAME slurm/${topic} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/slurm
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/slurm/with_slurm ${PAWL_PYTHON} -B -m unittest test_${topic})
  set_tests_properties(slurm/${topic} PROPERTIES ENVIRONMENT PAWL=$<TARGET_FILE:pawl> SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

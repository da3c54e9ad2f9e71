file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(pawl ${sources})
target_link_libraries(pawl PRIVATE pawl_batch CLI11::CLI11)
target_compile_options(pawl PRIVATE -O1)
set_target_properties(pawl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Loading the shared C++ library would take longer than a small model does.
target_link_options(pawl PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections,--as-needed)
install(TARGETS pawl)

pawl_layer(base PRIVATE OpenMP::OpenMP_CXX Eigen3::Eigen)
target_link_libraries(pawl_base PUBLIC fmt::fmt)

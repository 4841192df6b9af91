cuda_tidy_objects(CudaTidyChecks .)

# It links no LLVM library: clang-tidy has already loaded them.
add_library(CudaTidy MODULE)
target_link_libraries(CudaTidy PRIVATE CudaTidyChecks CudaTidyAnalysis)

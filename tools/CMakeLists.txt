cuda_tidy_objects(CudaTidyTool cuda-tidy)
add_executable(cuda-tidy)
target_link_libraries(cuda-tidy PRIVATE
  CudaTidyTool CudaTidyProject CudaTidyChecks CudaTidyAnalysis CudaTidyClang)
# The cache tells builds apart by it.
target_link_options(cuda-tidy PRIVATE LINKER:--build-id=sha1)

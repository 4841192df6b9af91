cuda_tidy_objects(CudaTidyTool cuda-tidy)
add_executable(cuda-tidy)
target_link_libraries(cuda-tidy PRIVATE
  CudaTidyTool CudaTidyProject CudaTidyChecks CudaTidyAnalysis CudaTidyStaticClang)
# The cache tells builds apart by it.
target_link_options(cuda-tidy PRIVATE LINKER:--build-id=sha1)

if(CUDA_TIDY_CLANGD)
  add_subdirectory(cuda-clangd)
endif()

cuda_tidy_objects(CudaTidyAnalysis Source Analysis Fix)
cuda_tidy_objects(CudaTidyProject Project Report)

/* Clang's CUDA wrapper asks for "cuda.h". A project's own header of that name
   must not answer; only the toolkit has a crt folder. */
#if defined(__CLANG_CUDA_RUNTIME_WRAPPER_H__) &&                               \
    !defined(CUDA_TIDY_NVCC_DIALECT_H)
#include <crt/../cuda.h>
#else
#include_next "cuda.h"
#endif

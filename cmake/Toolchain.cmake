# Finds LLVM, and defines how each part of the project is compiled against it.

set(CUDA_TIDY_LLVM 22 CACHE STRING "The major version of LLVM to build against")
find_package(LLVM REQUIRED CONFIG
  HINTS /usr/lib/llvm-${CUDA_TIDY_LLVM}/lib/cmake/llvm)
if(NOT EXISTS ${LLVM_INCLUDE_DIR}/clang-tidy/ClangTidyCheck.h)
  message(FATAL_ERROR "LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_INSTALL_PREFIX} lacks "
    "clang-tidy's headers. On Debian, install libclang-${LLVM_VERSION_MAJOR}-dev.")
endif()

add_library(CudaTidyClang INTERFACE)
find_library(CUDA_TIDY_CLANG_CPP
  NAMES libclang-cpp.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR} clang-cpp
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)
target_link_libraries(CudaTidyClang INTERFACE
  ${CUDA_TIDY_CLANG_CPP} LLVM)

# Loading the shared libraries would be a fifth of a run on an edited file.
# As files, since clang's CMake targets lead back to those libraries.
add_library(CudaTidyStaticClang INTERFACE)
file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(JOIN archives "," archives)
target_link_libraries(CudaTidyStaticClang INTERFACE "$<LINK_GROUP:RESCAN,${archives}>" LLVMSupport)
target_link_options(CudaTidyStaticClang INTERFACE LINKER:--gc-sections)

add_library(CudaTidyOptions INTERFACE)
target_include_directories(CudaTidyOptions INTERFACE
  ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_include_directories(CudaTidyOptions SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_options(CudaTidyOptions INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -fno-exceptions
  -Wno-deprecated-declarations # libstdc++ 12 trips it inside std::stable_sort
  $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull> # and g++ this, inside clang's headers
  -fvisibility-inlines-hidden -fno-semantic-interposition
  $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
  $<$<BOOL:${CUDA_TIDY_WERROR}>:-Werror>)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/Precompiled.cpp CONTENT "")
add_library(CudaTidyPrecompiled OBJECT ${PROJECT_BINARY_DIR}/generated/Precompiled.cpp)
target_link_libraries(CudaTidyPrecompiled PRIVATE CudaTidyOptions)
target_precompile_headers(CudaTidyPrecompiled PRIVATE
  <clang-tidy/ClangTidyCheck.h>
  <clang/AST/Attr.h>
  <clang/Frontend/CompilerInstance.h>
  <clang/Lex/Preprocessor.h>
  <llvm/Support/JSON.h>)

# Compiles the sources in the current folder's subfolders once, for all hosts.
function(cuda_tidy_objects name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} OBJECT ${sources})
  target_link_libraries(${name} PUBLIC CudaTidyOptions)
  target_precompile_headers(${name} REUSE_FROM CudaTidyPrecompiled)
endfunction()

cmake_minimum_required(VERSION 3.25)
project(cuda-tidy VERSION 0.1.0 LANGUAGES C CXX)

option(CUDA_TIDY_CLANGD "Build cuda-clangd" ON)
option(CUDA_TIDY_TESTS "Build the tests" OFF)
option(CUDA_TIDY_WERROR "Treat compiler warnings as errors" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include(cmake/Toolchain.cmake)
include(cmake/CheckPages.cmake)

configure_file(cmake/BuildConfig.h.in generated/BuildConfig.h @ONLY)
# The build tree is laid out like an installation, so the programs find it alike.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/share ${PROJECT_BINARY_DIR}/share SYMBOLIC)

add_subdirectory(lib)
add_subdirectory(checks)
add_subdirectory(tools)
add_subdirectory(packaging)

if(CUDA_TIDY_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()

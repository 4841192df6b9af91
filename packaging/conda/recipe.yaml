package:
  name: cuda-tidy
  version: 0.1.0

source:
  path: ../..

build:
  script:
    - CC=$BUILD_PREFIX/bin/clang CXX=$BUILD_PREFIX/bin/clang++ cmake -B out -G Ninja $CMAKE_ARGS -DLLVM_DIR=$PREFIX/lib/cmake/llvm -DCMAKE_INSTALL_PREFIX=$PREFIX
    - cmake --build out --target install

requirements:
  build:
    - clangxx 22.*
    - gxx_linux-64 14.*
    - cmake
    - ninja
  host:
    - clangdev 22.*
    - llvmdev 22.*
    - libxml2-devel
    - zlib
    - zstd
  run:
    # Clang's own headers, and the clang-tidy that loads the plugin.
    - clang-22
    - clang-tools 22.*

tests:
  - script:
      - cuda-tidy --list-checks
      - clang-tidy -load $PREFIX/lib/libCudaTidy.so -checks='-*,cuda-*' -list-checks

about:
  summary: Finds and fixes CUDA errors that would go unnoticed
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE

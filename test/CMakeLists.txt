find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(CUDA_TIDY_LIT NAMES lit lit.py REQUIRED
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit)

cuda_tidy_objects(CudaTidyUnitTests unit)
add_executable(unit-tests)
target_link_libraries(unit-tests PRIVATE
  CudaTidyUnitTests CudaTidyProject CudaTidyAnalysis CudaTidyClang GTest::gmock_main)
set_target_properties(unit-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME unit COMMAND unit-tests)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
foreach(suite checks fix project cache report gate editor property fixtures install docs)
  add_test(NAME ${suite} COMMAND ${Python3_EXECUTABLE} ${CUDA_TIDY_LIT}
    --succinct --verbose --show-unsupported ${CMAKE_CURRENT_BINARY_DIR}/${suite})
endforeach()

if(NOT EXISTS ${LLVM_LIBRARY_DIR}/libclangdMain.a)
  message(FATAL_ERROR "${LLVM_LIBRARY_DIR} lacks clangd's libraries. "
    "Pass -DCUDA_TIDY_CLANGD=OFF to build without cuda-clangd.")
endif()

cuda_tidy_objects(CudaTidyEditor .)
add_executable(cuda-clangd)

# The functions of clangd that Main.cpp wraps.
set(CLANGD_IS_FAST_CHECK _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
set(CLANGD_TIDY_OPTIONS
  _ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_)
set(CLANGD_MANGLE_COMMAND
  _ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE)
set(CLANGD_PREPARE_COMPILER
  _ZN5clang6clangd23prepareCompilerInstanceESt10unique_ptrINS_18CompilerInvocationESt14default_deleteIS2_EEPKNS_19PrecompiledPreambleES1_IN4llvm12MemoryBufferES3_ISA_EENS9_18IntrusiveRefCntPtrINS9_3vfs10FileSystemEEERNS_18DiagnosticConsumerE)
set(symbols "")
foreach(hook CLANGD_IS_FAST_CHECK CLANGD_TIDY_OPTIONS CLANGD_MANGLE_COMMAND CLANGD_PREPARE_COMPILER)
  string(APPEND symbols "#define ${hook} \"${${hook}}\"\n")
  target_link_options(cuda-clangd PRIVATE LINKER:--wrap=${${hook}})
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/ClangdSymbols.h CONTENT "${symbols}")

# As files, since clangdMain's CMake target asks for gRPC.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a ${LLVM_LIBRARY_DIR}/libclangPseudo*.a
  ${LLVM_LIBRARY_DIR}/libclangQuery.a)
foreach(name dMain Daemon dSupport IncludeCleaner TidyUtils Tidy)
  list(APPEND archives ${LLVM_LIBRARY_DIR}/libclang${name}.a)
endforeach()
list(JOIN archives "," archives)
target_link_libraries(cuda-clangd PRIVATE
  CudaTidyEditor CudaTidyProject CudaTidyChecks CudaTidyAnalysis
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,${LLVM_LIBRARY_DIR}/libclangDaemonTweaks.a>"
  "$<LINK_GROUP:RESCAN,${archives}>" CudaTidyClang)

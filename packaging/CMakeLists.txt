include(CMakePackageConfigHelpers)

# The man page takes its options from the tables of the reference.
set(reference ${PROJECT_SOURCE_DIR}/docs/reference.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${reference})
file(STRINGS ${reference} rows REGEX "^\\| `-")
set(options "")
foreach(row IN LISTS rows)
  string(REGEX REPLACE "\\[([^]]*)\\]\\([^)]*\\)" "\\1" row "${row}")
  string(REGEX REPLACE "^\\| ([^|]*) \\| (.*) \\|$" ".TP\n.B \\1\n\\\\&\\2\n" row "${row}")
  string(REPLACE "`" "" row "${row}")
  string(APPEND options "${row}")
endforeach()
configure_file(cuda-tidy.1.in cuda-tidy.1 @ONLY)
write_basic_package_version_file(cuda-tidy-config-version.cmake COMPATIBILITY SameMajorVersion)

# The programs find their files relative to themselves, so these folders are fixed.
set(programs cuda-tidy)
if(CUDA_TIDY_CLANGD)
  list(APPEND programs cuda-clangd)
endif()
set_target_properties(${programs} PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs} CudaTidy EXPORT cuda-tidy-targets
  RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(EXPORT cuda-tidy-targets NAMESPACE cuda-tidy:: DESTINATION lib/cmake/cuda-tidy)
install(FILES cuda-tidy-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/cuda-tidy-config-version.cmake
  DESTINATION lib/cmake/cuda-tidy)
install(DIRECTORY ../share/ DESTINATION share)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cuda-tidy.1 DESTINATION share/man/man1)
install(DIRECTORY ../docs DESTINATION share/doc/cuda-tidy)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION share/doc/cuda-tidy)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cuda-tidy project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Finds and fixes CUDA errors that would go unnoticed")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A linter, a clang-tidy plugin and a language server.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# A parse needs clang's own headers and those of the C++ library. libllvm is named
# because dpkg-shlibdeps, which also finds a link to it in llvm-dev, drops it at random.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libclang-common-${LLVM_VERSION_MAJOR}-dev, libllvm${LLVM_VERSION_MAJOR}, g++ | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-tidy-${LLVM_VERSION_MAJOR}, git")
include(CPack)

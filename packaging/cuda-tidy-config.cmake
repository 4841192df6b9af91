include(${CMAKE_CURRENT_LIST_DIR}/cuda-tidy-targets.cmake)

# Adds the targets cuda-tidy and cuda-tidy-fix. Arguments go to cuda-tidy.
function(cuda_tidy_add_targets)
  if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    message(FATAL_ERROR "Set CMAKE_EXPORT_COMPILE_COMMANDS to ON before adding targets.")
  endif()
  set(command cuda-tidy::cuda-tidy -p ${CMAKE_BINARY_DIR} ${PROJECT_SOURCE_DIR})
  set(how WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} USES_TERMINAL VERBATIM)
  add_custom_target(cuda-tidy COMMAND ${command} ${ARGN} ${how})
  add_custom_target(cuda-tidy-fix COMMAND ${command} --fix ${ARGN} ${how})
endfunction()

- id: cuda-tidy
  name: cuda-tidy
  description: Finds CUDA errors that would go unnoticed.
  entry: cuda-tidy
  language: system
  files: \.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hxx)$
  # One run uses all cores, and fixes to a shared header must not race.
  require_serial: true

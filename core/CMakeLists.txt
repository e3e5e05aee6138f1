# The layers, lowest first. docs/architecture.md says which may include which.

enfilade_library(base base
  PUBLIC absl::status absl::statusor absl::strings absl::str_format absl::function_ref glm::glm
         Threads::Threads
  PRIVATE PkgConfig::xxhash)

enfilade_library(agent agent PUBLIC enfilade_base)

enfilade_library(defs defs PUBLIC enfilade_base enfilade_proto PRIVATE yaml-cpp ${CSV_LIBRARY})

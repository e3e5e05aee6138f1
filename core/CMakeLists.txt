# The layers, lowest first. docs/architecture.md says which may include which.

enfilade_library(base base
  PUBLIC absl::status absl::statusor absl::strings absl::str_format absl::function_ref glm::glm
         Threads::Threads
  PRIVATE PkgConfig::icu PkgConfig::xxhash protobuf::libprotobuf)
# An object of its own, which libenfilade leaves out: see server/library/guest.cc.
set_source_files_properties(base/system/huge_pages.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

enfilade_library(agent agent PUBLIC enfilade_base)

enfilade_library(defs defs PUBLIC enfilade_base enfilade_proto PRIVATE yaml-cpp ${CSV_LIBRARY})

enfilade_library(level level
  PUBLIC enfilade_base
  PRIVATE absl::inlined_vector Recast::Recast PkgConfig::highway PkgConfig::tinygltf ${DRACO_LIBRARY}
          meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
# Highway includes this file again for each instruction set.
set_source_files_properties(level/rays/bvh.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(level/bake/bake_cache.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS ENFILADE_RECAST_VERSION="${Recast_VERSION}")

enfilade_library(world world PUBLIC enfilade_agent enfilade_defs enfilade_level)

enfilade_library(senses senses PUBLIC enfilade_world)

enfilade_library(mind mind PUBLIC enfilade_agent enfilade_defs enfilade_level)

enfilade_library_with_lua(script script enfilade_mind)
enfilade_embed(enfilade_script_objects FUNCTION EmbeddedLua
  BASE "${CMAKE_CURRENT_SOURCE_DIR}/script" FILES prelude.lua)

enfilade_library(sim sim PUBLIC enfilade_senses enfilade_mind enfilade_script)

enfilade_library(io io PUBLIC enfilade_sim PRIVATE enfilade_content enfilade_levels PkgConfig::zstd)

enfilade_library(api api PUBLIC enfilade_io)

# The layers that a tick spends its time in.
foreach(layer world senses mind sim)
  target_compile_options(enfilade_${layer} PRIVATE $<$<CONFIG:Release>:-O3>)
endforeach()

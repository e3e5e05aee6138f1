# Clients use proto/ and nothing else of this project.

# Apart from the client, so that it can be used and tested without gRPC.
add_library(enfilade_snapshot_reader STATIC
  cpp/compact_rows.cc cpp/effects.cc cpp/mode_history.cc cpp/snapshot_reader.cc)
target_include_directories(enfilade_snapshot_reader PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_link_libraries(enfilade_snapshot_reader PUBLIC enfilade_proto absl::status absl::statusor)

add_library(enfilade_client STATIC cpp/client.cc cpp/endpoint.cc)
target_link_libraries(enfilade_client PUBLIC enfilade_snapshot_reader PRIVATE enfilade_grpc absl::strings)

enfilade_sources(bots_sources bots)
add_executable(enfilade-bots ${bots_sources})
target_link_libraries(enfilade-bots
  PRIVATE enfilade_client enfilade_grpc absl::strings absl::str_format absl::synchronization CLI11::CLI11 glm::glm)
set_source_files_properties(bots/main.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

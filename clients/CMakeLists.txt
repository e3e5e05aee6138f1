# Clients use proto/ and nothing else of this project.

# Apart from the client, so that it can be used and tested without gRPC.
add_library(enfilade_snapshot_reader STATIC cpp/snapshot_reader.cc)
target_include_directories(enfilade_snapshot_reader PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(enfilade_snapshot_reader PUBLIC enfilade_proto absl::status absl::statusor)

add_library(enfilade_client STATIC cpp/client.cc)
target_link_libraries(enfilade_client PUBLIC enfilade_snapshot_reader PRIVATE enfilade_grpc)

enfilade_sources(bots_sources bots)
add_executable(enfilade-bots ${bots_sources})
target_link_libraries(enfilade-bots PRIVATE enfilade_client absl::str_format CLI11::CLI11 glm::glm)

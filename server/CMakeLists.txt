enfilade_library(plan tools/plan PUBLIC enfilade_level enfilade_proto PRIVATE pugixml::pugixml)

enfilade_library(report tools/report PUBLIC enfilade_api)

enfilade_library(expect tools/expect PUBLIC enfilade_api PRIVATE enfilade_plan pugixml::pugixml)

enfilade_library(html tools/html PUBLIC enfilade_report PRIVATE enfilade_plan)

enfilade_library(tune tools/tune PUBLIC enfilade_report PRIVATE PkgConfig::nlopt yaml-cpp)

enfilade_library(ops ops PUBLIC enfilade_base
  PRIVATE spdlog::spdlog nlohmann_json::nlohmann_json OpenSSL::SSL PkgConfig::curl
          PkgConfig::jwt PkgConfig::prometheus)

enfilade_library(replication replication PUBLIC enfilade_api enfilade_ops PRIVATE enfilade_plan absl::inlined_vector)
target_compile_options(enfilade_replication PRIVATE $<$<CONFIG:Release>:-O3>)

enfilade_library(recording recording PUBLIC enfilade_replication)

enfilade_library(host host PUBLIC enfilade_recording PRIVATE enfilade_plan)

enfilade_library(rpc rpc PUBLIC enfilade_host enfilade_ops
  PRIVATE enfilade_grpc enfilade_health_proto gRPC::grpc++_reflection)

enfilade_library(web web PUBLIC enfilade_host enfilade_ops PRIVATE Boost::headers OpenSSL::SSL)
enfilade_embed_viewer(enfilade_web)
set_source_files_properties(web/web_server.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -O1 COMPILE_DEFINITIONS BOOST_ASIO_NO_DEPRECATED)

enfilade_sources(cli_sources cli)
add_executable(enfilade main.cc ${cli_sources})
target_link_libraries(enfilade PRIVATE enfilade_plan enfilade_report enfilade_rpc
  enfilade_expect enfilade_html enfilade_tune enfilade_web enfilade_content enfilade_levels
  CLI11::CLI11 yaml-cpp absl::synchronization)
set_source_files_properties(main.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -O1 COMPILE_DEFINITIONS ENFILADE_VERSION="${PROJECT_VERSION}")

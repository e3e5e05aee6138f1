enfilade_library(plan tools/plan PUBLIC enfilade_level enfilade_proto PRIVATE pugixml::pugixml)

# The next three log and count. The programs give them ops for that, and the library guest.cc.
enfilade_library(replication replication PUBLIC enfilade_api PRIVATE enfilade_plan absl::inlined_vector)
target_compile_options(enfilade_replication PRIVATE $<$<CONFIG:Release>:-O3>)

enfilade_library(recording recording PUBLIC enfilade_replication)

# All of host/ but what needs a network, which is enfilade_host.
enfilade_sources(control_sources host)
enfilade_sources(served_sources host/sessions)
list(APPEND served_sources "${CMAKE_CURRENT_SOURCE_DIR}/host/matches/vitals.cc")
list(REMOVE_ITEM control_sources ${served_sources})
add_library(enfilade_control STATIC ${control_sources})
target_link_libraries(enfilade_control PUBLIC enfilade_recording PRIVATE enfilade_plan)

enfilade_sources(library_sources library)
add_library(enfilade_library_objects OBJECT ${library_sources})
target_link_libraries(enfilade_library_objects PUBLIC enfilade_control)
target_compile_definitions(enfilade_library_objects PRIVATE ENFILADE_VERSION="${PROJECT_VERSION}")

set(exports "${CMAKE_CURRENT_SOURCE_DIR}/library/exports.map")
add_library(enfilade_library SHARED)
target_link_libraries(enfilade_library PRIVATE enfilade_library_objects)
target_include_directories(enfilade_library
  INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/library>")
# It is never unloaded, since protobuf keeps pointers to its descriptors.
target_link_options(enfilade_library PRIVATE "LINKER:--version-script=${exports}" LINKER:-z,nodelete)
if(NOT ENFILADE_SANITIZE)
  target_link_options(enfilade_library PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(enfilade_library PROPERTIES
  OUTPUT_NAME enfilade EXPORT_NAME library LINK_DEPENDS "${exports}"
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

if(NOT ENFILADE_PROGRAMS)
  return()
endif()

enfilade_library(report tools/report PUBLIC enfilade_api)

enfilade_library(expect tools/expect PUBLIC enfilade_api PRIVATE enfilade_plan pugixml::pugixml)

enfilade_library(html tools/html PUBLIC enfilade_report PRIVATE enfilade_plan)

enfilade_library(tune tools/tune PUBLIC enfilade_report PRIVATE PkgConfig::nlopt yaml-cpp)

enfilade_library(ops ops PUBLIC enfilade_base
  PRIVATE spdlog::spdlog nlohmann_json::nlohmann_json OpenSSL::SSL PkgConfig::curl
          PkgConfig::jwt PkgConfig::prometheus)

add_library(enfilade_host STATIC ${served_sources})
target_link_libraries(enfilade_host
  PUBLIC enfilade_control enfilade_recording enfilade_replication enfilade_ops)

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

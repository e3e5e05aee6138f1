# enfilade_proto holds the messages. enfilade_grpc holds the stubs of every *_service.proto, apart,
# so that the simulation does not link gRPC.

set(generated "${PROJECT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
file(GLOB protos CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" enfilade/v1/*.proto)

foreach(proto IN LISTS protos)
  string(REGEX REPLACE "\\.proto$" "" stem "${generated}/${proto}")
  set(outputs "${stem}.pb.cc" "${stem}.pb.h")
  set(flags "--cpp_out=${generated}")
  list(APPEND message_sources "${stem}.pb.cc")
  if(ENFILADE_PROGRAMS AND proto MATCHES "_service\\.proto$")
    list(APPEND outputs "${stem}.grpc.pb.cc" "${stem}.grpc.pb.h")
    list(APPEND flags "--grpc_out=${generated}"
      "--plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>")
    list(APPEND stub_sources "${stem}.grpc.pb.cc")
  endif()
  # A file is compiled again only when it or one of its imports changes.
  file(STRINGS "${proto}" imports REGEX "^import .*\"enfilade/")
  list(TRANSFORM imports REPLACE "^[^\"]*\"([^\"]*)\".*" "\\1")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${proto}")
  add_custom_command(OUTPUT ${outputs}
    COMMAND protobuf::protoc -I "${CMAKE_CURRENT_SOURCE_DIR}" ${flags} "${proto}"
    DEPENDS "${proto}" ${imports}
    COMMENT "Compiling ${proto}")
endforeach()

function(enfilade_generated_library name)
  add_library(${name} STATIC ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${name} SYSTEM PUBLIC "$<BUILD_INTERFACE:${generated}>")
  target_compile_options(${name} PRIVATE -w)
endfunction()

enfilade_generated_library(enfilade_proto ${message_sources})
target_link_libraries(enfilade_proto PUBLIC protobuf::libprotobuf)
if(ENFILADE_SANITIZE MATCHES "thread")
  # Under this macro protobuf's headers lay out a map differently from the installed library. The
  # standard library must still be told of the sanitizer.
  target_compile_options(enfilade_proto PUBLIC -U__SANITIZE_THREAD__ -D_GLIBCXX_TSAN=1)
endif()

if(NOT ENFILADE_PROGRAMS)
  return()
endif()

enfilade_generated_library(enfilade_grpc ${stub_sources})
target_link_libraries(enfilade_grpc PUBLIC enfilade_proto gRPC::grpc++)

# gRPC's standard health service, which the server offers.
set(grpc_protos "${PROJECT_SOURCE_DIR}/server/rpc/protos")
set(health "${generated}/grpc/health/v1/health")
add_custom_command(
  OUTPUT "${health}.pb.cc" "${health}.pb.h" "${health}.grpc.pb.cc" "${health}.grpc.pb.h"
  COMMAND protobuf::protoc -I "${grpc_protos}" "--cpp_out=${generated}" "--grpc_out=${generated}"
          "--plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>"
          grpc/health/v1/health.proto
  DEPENDS "${grpc_protos}/grpc/health/v1/health.proto"
  COMMENT "Compiling health.proto")
enfilade_generated_library(enfilade_health_proto "${health}.pb.cc" "${health}.grpc.pb.cc")
target_link_libraries(enfilade_health_proto PUBLIC protobuf::libprotobuf gRPC::grpc++)

# A project of a user's, which knows Enfilade only as an installed package.
# scripts/checks/packages.py builds a copy of it.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

find_package(Enfilade 0.1 REQUIRED COMPONENTS client core)

add_executable(walk walk.cc)
target_link_libraries(walk PRIVATE Enfilade::client)

add_executable(step step.cc)
target_link_libraries(step PRIVATE Enfilade::core)

if(NOT EXISTS "${Enfilade_PROTO_DIR}/enfilade/v1/match_service.proto")
  message(FATAL_ERROR "the .proto files are not installed")
endif()

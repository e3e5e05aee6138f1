cmake_minimum_required(VERSION 3.25)
project(enfilade VERSION 0.1.0 LANGUAGES CXX)

option(ENFILADE_TESTS "Build the tests and benchmarks" ON)
set(ENFILADE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Toolchain)
include(Dependencies)
include(Targets)
include(SealedLua)
include(Embed)
include(WebClient)

add_subdirectory(proto)
add_subdirectory(core)
add_subdirectory(content)
add_subdirectory(server)
add_subdirectory(clients)

include(Install)
include(DebianPackages)

if(ENFILADE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

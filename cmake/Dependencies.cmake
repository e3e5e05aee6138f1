# Every library is a Debian package, listed in scripts/packages. Nothing is vendored or downloaded.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

find_package(Protobuf MODULE REQUIRED)
find_package(gRPC CONFIG REQUIRED)

find_package(yaml-cpp CONFIG REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

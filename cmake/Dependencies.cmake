# Every library is a Debian package, listed in scripts/packages. Nothing is vendored or downloaded.

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

find_package(Protobuf MODULE REQUIRED)

find_package(yaml-cpp CONFIG REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
# The C++ build, whose errors run our destructors.
pkg_check_modules(lua REQUIRED lua5.4-c++)
find_library(LUA_ARCHIVE liblua5.4-c++.a HINTS ${lua_LIBRARY_DIRS} REQUIRED)

find_package(Recast MODULE REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_library(DRACO_LIBRARY draco REQUIRED)  # Debian 13's draco.pc names a folder that does not exist.
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
find_package(pugixml CONFIG REQUIRED)

if(NOT ENFILADE_PROGRAMS)
  return()
endif()

find_package(gRPC CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(OpenSSL 3 MODULE REQUIRED)
pkg_check_modules(nlopt REQUIRED IMPORTED_TARGET nlopt)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(jwt REQUIRED IMPORTED_TARGET libjwt)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
find_package(CLI11 CONFIG REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)

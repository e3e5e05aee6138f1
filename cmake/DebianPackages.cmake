# `cpack` makes three Debian packages, one from each component of Install.cmake.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Enfilade authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Headless, deterministic combat-AI server")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME enfilade)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION "The server, with its viewer and content, and the bots.")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME libenfilade${PROJECT_VERSION_MAJOR})
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION "The simulation as a shared library, with a C interface.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_LIBRARIES_PACKAGE_NAME libenfilade-dev)
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARIES_DESCRIPTION
  "The simulation and the C++ client as static libraries, with headers and .proto files.")
# All that EnfiladeConfig.cmake looks for. gRPC's own CMake package needs its compiler plugins.
set(development_packages "${CPACK_DEBIAN_RUNTIME_PACKAGE_NAME} (= ${PROJECT_VERSION})"
  pkg-config libabsl-dev libprotobuf-dev libgrpc++-dev protobuf-compiler-grpc libglm-dev
  libxxhash-dev libzstd-dev libyaml-cpp-dev libcsv-dev librecast-dev libhwy-dev
  libicu-dev libtinygltf-dev libdraco-dev libmeshoptimizer-dev nlohmann-json3-dev)
list(JOIN development_packages ", " CPACK_DEBIAN_LIBRARIES_PACKAGE_DEPENDS)

include(CPack)

# What `cmake --install` puts in place: the components `programs`, `runtime`, which is libenfilade,
# and `libraries`, which is the CMake package Enfilade with its headers and the .proto files.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The project's own include paths, such as core/sim/tick/step.h, begin here.
set(include_dir "${CMAKE_INSTALL_INCLUDEDIR}/enfilade")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Enfilade")

# Lua is linked in, and its licence asks that its notice go with it.
function(enfilade_install_licences component folder)
  install(FILES LICENSE DESTINATION "${folder}" RENAME copyright COMPONENT ${component})
  install(FILES /usr/share/doc/liblua5.4-dev/copyright DESTINATION "${folder}"
    RENAME copyright.lua COMPONENT ${component} OPTIONAL)
endfunction()

if(ENFILADE_PROGRAMS)
  install(TARGETS enfilade enfilade-bots COMPONENT programs)
  enfilade_install_licences(programs "${CMAKE_INSTALL_DOCDIR}")
endif()

install(TARGETS enfilade_library EXPORT EnfiladeLibrary
  LIBRARY COMPONENT runtime NAMELINK_COMPONENT libraries
  INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
enfilade_install_licences(runtime "${CMAKE_INSTALL_DATADIR}/doc/libenfilade${PROJECT_VERSION_MAJOR}")
install(EXPORT EnfiladeLibrary NAMESPACE Enfilade:: DESTINATION "${package_dir}" COMPONENT libraries)
install(FILES server/library/enfilade.h TYPE INCLUDE COMPONENT libraries)

# The file finds the prefix from its own place, so an installation can be moved.
set(pkgconfig_dir "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
file(RELATIVE_PATH pkgconfig_to_prefix "/${pkgconfig_dir}" /)
configure_file(cmake/enfilade.pc.in enfilade.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/enfilade.pc" DESTINATION "${pkgconfig_dir}" COMPONENT libraries)

add_library(enfilade_core INTERFACE)
target_link_libraries(enfilade_core INTERFACE enfilade_api)
# Headers hold arithmetic too, and it must round in a user's program as it does in ours.
target_compile_options(enfilade_core INTERFACE -ffp-contract=off)

# enfilade_install_libraries(SET NAMES...) installs each enfilade_NAME as Enfilade::NAME.
function(enfilade_install_libraries set)
  foreach(name IN LISTS ARGN)
    set_target_properties(enfilade_${name} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(enfilade_${name} INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
    install(TARGETS enfilade_${name} EXPORT ${set}
      ARCHIVE COMPONENT libraries
      INCLUDES DESTINATION "${include_dir}")
  endforeach()
  install(EXPORT ${set} NAMESPACE Enfilade:: DESTINATION "${package_dir}" COMPONENT libraries)
endfunction()

enfilade_install_libraries(EnfiladeProto proto)
set(header_folders core content)
if(ENFILADE_PROGRAMS)
  enfilade_install_libraries(EnfiladeClient client snapshot_reader grpc)
  list(APPEND header_folders clients/cpp)
endif()
enfilade_install_libraries(EnfiladeCore
  core base agent defs level world senses mind script sim content levels io api)

foreach(folder IN LISTS header_folders)
  install(DIRECTORY ${folder}/ DESTINATION "${include_dir}/${folder}" COMPONENT libraries
    FILES_MATCHING PATTERN "*.h" REGEX "/content/(scenarios|standard|starter)$" EXCLUDE)
endforeach()
install(DIRECTORY "${PROJECT_BINARY_DIR}/generated/enfilade" DESTINATION "${include_dir}"
  COMPONENT libraries FILES_MATCHING PATTERN "*.h")
install(DIRECTORY proto/enfilade DESTINATION "${CMAKE_INSTALL_DATADIR}/enfilade/proto"
  COMPONENT libraries)

configure_package_config_file(cmake/EnfiladeConfig.cmake.in EnfiladeConfig.cmake
  INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_DATADIR)
write_basic_package_version_file(EnfiladeConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/FindRecast.cmake "${PROJECT_BINARY_DIR}/EnfiladeConfig.cmake"
  "${PROJECT_BINARY_DIR}/EnfiladeConfigVersion.cmake"
  DESTINATION "${package_dir}" COMPONENT libraries)

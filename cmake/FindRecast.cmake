# Debian's Recast has no CMake config. Defines Recast::Recast, and a target for each of the
# COMPONENTS asked for, such as Recast::Detour. It also sets Recast_VERSION.

find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
set(parts Recast ${Recast_FIND_COMPONENTS})
set(libraries)
foreach(part IN LISTS parts)
  find_library(Recast_${part}_LIBRARY ${part})
  list(APPEND libraries Recast_${part}_LIBRARY)
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Recast REQUIRED_VARS Recast_INCLUDE_DIR ${libraries})

# Its headers have no version, so this is the one in its library's name.
if(Recast_FOUND)
  file(REAL_PATH "${Recast_Recast_LIBRARY}" library_file)
  string(REGEX MATCH "[0-9][0-9.]*$" Recast_VERSION "${library_file}")
endif()

foreach(part IN LISTS parts)
  if(Recast_FOUND AND NOT TARGET Recast::${part})
    add_library(Recast::${part} UNKNOWN IMPORTED)
    set_target_properties(Recast::${part} PROPERTIES
      IMPORTED_LOCATION "${Recast_${part}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${Recast_INCLUDE_DIR}")
  endif()
endforeach()

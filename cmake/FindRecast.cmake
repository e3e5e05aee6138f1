# Debian's Recast has no CMake config. Defines Recast::Recast, and a target for each of the
# COMPONENTS asked for, such as Recast::Detour.

find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
set(parts Recast ${Recast_FIND_COMPONENTS})
set(libraries)
foreach(part IN LISTS parts)
  find_library(Recast_${part}_LIBRARY ${part})
  list(APPEND libraries Recast_${part}_LIBRARY)
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Recast REQUIRED_VARS Recast_INCLUDE_DIR ${libraries})

foreach(part IN LISTS parts)
  if(Recast_FOUND AND NOT TARGET Recast::${part})
    add_library(Recast::${part} UNKNOWN IMPORTED)
    set_target_properties(Recast::${part} PROPERTIES
      IMPORTED_LOCATION "${Recast_${part}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${Recast_INCLUDE_DIR}")
  endif()
endforeach()

# Debian's Recast has no CMake config. Defines Recast::Recast, Recast::Detour and Recast::DetourCrowd.

find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
set(parts Recast Detour DetourCrowd)
foreach(part IN LISTS parts)
  find_library(Recast_${part}_LIBRARY ${part})
endforeach()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Recast REQUIRED_VARS
  Recast_INCLUDE_DIR Recast_Recast_LIBRARY Recast_Detour_LIBRARY Recast_DetourCrowd_LIBRARY)

foreach(part IN LISTS parts)
  if(Recast_FOUND AND NOT TARGET Recast::${part})
    add_library(Recast::${part} UNKNOWN IMPORTED)
    set_target_properties(Recast::${part} PROPERTIES
      IMPORTED_LOCATION "${Recast_${part}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${Recast_INCLUDE_DIR}")
  endif()
endforeach()

file(GLOB_RECURSE content_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
  standard/* modes/* scenarios/* starter/*)
add_library(enfilade_content STATIC built_in.cc)
target_link_libraries(enfilade_content PUBLIC enfilade_base)
enfilade_embed(enfilade_content FUNCTION EmbeddedContent BASE "${CMAKE_CURRENT_SOURCE_DIR}"
  FILES ${content_files})
enfilade_library(levels levels PUBLIC enfilade_level)

# enfilade_embed(TARGET FUNCTION name BASE folder FILES paths...) builds files into a target.
#
# It defines `std::map<std::string, std::string> enfilade::NAME()`, which gives the bytes of each
# file under its path relative to BASE. The code that calls the function declares it.
function(enfilade_embed target)
  cmake_parse_arguments(ARG "" "FUNCTION;BASE" "FILES" ${ARGN})
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedScript.cmake")
  set(source "${PROJECT_BINARY_DIR}/generated/embedded/${ARG_FUNCTION}.cc")
  list(TRANSFORM ARG_FILES PREPEND "${ARG_BASE}/" OUTPUT_VARIABLE inputs)
  add_custom_command(OUTPUT "${source}"
    COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${ARG_FUNCTION}" "-DBASE=${ARG_BASE}"
            "-DFILES=${ARG_FILES}" "-DOUTPUT=${source}" -P "${script}"
    DEPENDS ${inputs} "${script}"
    COMMENT "Embedding ${ARG_FUNCTION}"
    VERBATIM)
  target_sources(${target} PRIVATE "${source}")
  set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

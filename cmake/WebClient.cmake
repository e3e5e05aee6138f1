# Bundles clients/web. Only node_modules/ is written beside the sources, where editors and the
# linter look for it.

find_program(NODE_PROGRAM NAMES node nodejs REQUIRED)
find_program(NPM_PROGRAM npm REQUIRED)

set(WEB_SOURCE_DIR "${PROJECT_SOURCE_DIR}/clients/web")
set(WEB_BINARY_DIR "${PROJECT_BINARY_DIR}/web")

# enfilade_embed_viewer(TARGET) gives the target ViewerFiles(): see enfilade_embed.
function(enfilade_embed_viewer target)
  set(installed "${WEB_SOURCE_DIR}/node_modules/.package-lock.json")
  add_custom_command(OUTPUT "${installed}"
    COMMAND "${NPM_PROGRAM}" ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
    DEPENDS "${WEB_SOURCE_DIR}/package-lock.json"
    WORKING_DIRECTORY "${WEB_SOURCE_DIR}"
    COMMENT "Installing the viewer's npm packages"
    VERBATIM)

  file(GLOB protos CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/proto/enfilade/v1/*.proto")
  set(generated "${WEB_SOURCE_DIR}/node_modules/@enfilade/proto/index.js")
  add_custom_command(OUTPUT "${generated}"
    COMMAND "${NODE_PROGRAM}" tools/generate.mjs "$<TARGET_FILE:protobuf::protoc>"
    DEPENDS "${installed}" ${protos} "${WEB_SOURCE_DIR}/tools/generate.mjs"
    WORKING_DIRECTORY "${WEB_SOURCE_DIR}"
    COMMENT "Generating the viewer's messages"
    VERBATIM)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${WEB_SOURCE_DIR}/src/*")
  set(files index.html icon.svg viewer.js viewer.css)
  list(TRANSFORM files PREPEND "${WEB_BINARY_DIR}/page/" OUTPUT_VARIABLE outputs)
  add_custom_command(OUTPUT ${outputs}
    COMMAND "${NODE_PROGRAM}" tools/bundle.mjs page "${WEB_BINARY_DIR}/page"
    DEPENDS "${generated}" ${sources} "${WEB_SOURCE_DIR}/tools/bundle.mjs"
    WORKING_DIRECTORY "${WEB_SOURCE_DIR}"
    COMMENT "Bundling the viewer"
    VERBATIM)
  enfilade_embed(${target} FUNCTION ViewerFiles BASE "${WEB_BINARY_DIR}/page" FILES ${files})
endfunction()

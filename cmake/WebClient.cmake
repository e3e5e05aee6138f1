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

# Registers each clients/web/tests/NAME_test.ts as the test web.NAME. `after` is the target that
# embeds the viewer, which installs and generates what the tests import.
function(enfilade_web_tests after)
  file(GLOB tests CONFIGURE_DEPENDS "${WEB_SOURCE_DIR}/tests/*_test.ts")
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS "${WEB_SOURCE_DIR}/src/*.ts"
    "${WEB_SOURCE_DIR}/tests/*" "${WEB_SOURCE_DIR}/tools/*")
  set(outputs "${WEB_BINARY_DIR}/node/lag.mjs" "${WEB_BINARY_DIR}/node/screenshot.mjs")
  foreach(test IN LISTS tests)
    cmake_path(GET test STEM stem)
    string(REGEX REPLACE "_test$" "" name "${stem}")
    list(APPEND outputs "${WEB_BINARY_DIR}/node/${stem}.mjs")
    add_test(NAME web.${name} COMMAND "${NODE_PROGRAM}" "${WEB_BINARY_DIR}/node/${stem}.mjs")
    set_tests_properties(web.${name} PROPERTIES TIMEOUT 600 LABELS web-grpc ENVIRONMENT
      "ENFILADE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};ENFILADE_FIXTURES=${PROJECT_SOURCE_DIR}/tests/fixtures;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
  endforeach()
  add_custom_command(OUTPUT ${outputs}
    COMMAND "${NODE_PROGRAM}" tools/bundle.mjs node "${WEB_BINARY_DIR}/node"
    DEPENDS ${after} ${inputs} "${PROJECT_SOURCE_DIR}/docs/movement_vectors.json"
    WORKING_DIRECTORY "${WEB_SOURCE_DIR}"
    COMMENT "Bundling the viewer's tests"
    VERBATIM)
  add_custom_target(web_client_tests ALL DEPENDS ${outputs})
endfunction()

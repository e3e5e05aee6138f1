# One target a folder: a target's sources are the .cc files in and below its folder.

function(enfilade_sources out folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cc")
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# enfilade_library(NAME FOLDER [PUBLIC libraries...] [PRIVATE libraries...]) adds enfilade_NAME.
function(enfilade_library name folder)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  enfilade_sources(sources ${folder})
  add_library(enfilade_${name} STATIC ${sources})
  target_include_directories(enfilade_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  target_link_libraries(enfilade_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# enfilade_test(NAME FOLDER [GRPC] LIBRARIES libraries...) adds NAME_test.
# GRPC marks tests that ThreadSanitizer must skip: it reports inside the uninstrumented library.
function(enfilade_test name folder)
  cmake_parse_arguments(ARG "GRPC" "" "LIBRARIES" ${ARGN})
  set(label ${name})
  if(ARG_GRPC)
    set(label ${name}-grpc)
  endif()
  enfilade_sources(sources ${folder})
  add_executable(${name}_test ${sources})
  set_target_properties(${name}_test PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
  # Optimising test bodies costs more time than it saves.
  target_compile_options(${name}_test PRIVATE -O0)
  target_compile_definitions(${name}_test PRIVATE ENFILADE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_test PRIVATE ${ARG_LIBRARIES} GTest::gmock_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST
    PROPERTIES TIMEOUT 600 LABELS "${label}")
endfunction()

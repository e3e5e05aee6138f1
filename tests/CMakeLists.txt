find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

enfilade_test(base core/base LIBRARIES enfilade_base)
enfilade_test(defs core/defs LIBRARIES enfilade_defs enfilade_content)

add_library(enfilade_test_levels STATIC support/random_house.cc support/test_levels.cc)
target_link_libraries(enfilade_test_levels PUBLIC enfilade_levels)
target_compile_definitions(enfilade_test_levels
  PRIVATE ENFILADE_TEST_BAKE_CACHE="${PROJECT_BINARY_DIR}/tests/bakes")

add_library(enfilade_test_support STATIC
  support/battle.cc support/invariants.cc support/random_match.cc support/reactions.cc
  support/scripted_player.cc)
target_link_libraries(enfilade_test_support PUBLIC enfilade_api enfilade_test_levels enfilade_content)

find_package(Recast MODULE REQUIRED COMPONENTS Detour DetourCrowd)
add_library(enfilade_detour_mesh STATIC support/detour_mesh.cc)
target_link_libraries(enfilade_detour_mesh PUBLIC enfilade_level Recast::Detour)

find_package(embree 3 CONFIG REQUIRED)
enfilade_test(level core/level
  LIBRARIES enfilade_test_levels enfilade_detour_mesh embree PkgConfig::highway)
enfilade_test(levels content/levels LIBRARIES enfilade_test_levels)
enfilade_test(plan server/tools/plan LIBRARIES enfilade_test_levels enfilade_plan)

add_executable(ray_bench EXCLUDE_FROM_ALL bench/ray_bench.cc)
target_link_libraries(ray_bench PRIVATE enfilade_test_levels embree)

enfilade_test(ops server/ops LIBRARIES enfilade_ops)
enfilade_test(host server/host
  LIBRARIES enfilade_host enfilade_snapshot_reader enfilade_test_support)
enfilade_test(rpc server/rpc GRPC
  LIBRARIES enfilade_rpc enfilade_client enfilade_grpc enfilade_test_support)
# Not the shared library: protobuf refuses to have these messages twice in a process.
enfilade_test(library server/library LIBRARIES enfilade_library_objects nlohmann_json::nlohmann_json)
set(locales "${CMAKE_CURRENT_BINARY_DIR}/locales")
add_custom_command(OUTPUT "${locales}/de_DE.ISO-8859-1/LC_NUMERIC"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${locales}"
  COMMAND localedef -i de_DE -f ISO-8859-1 "${locales}/de_DE.ISO-8859-1" VERBATIM)
target_sources(library_test PRIVATE "${locales}/de_DE.ISO-8859-1/LC_NUMERIC")
target_compile_definitions(library_test PRIVATE ENFILADE_TEST_LOCALES="${locales}")
enfilade_test(clients clients LIBRARIES enfilade_snapshot_reader)

enfilade_test(web server/web LIBRARIES enfilade_web enfilade_test_support)
enfilade_web_tests(enfilade_web)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(e2e_environment
  "ENFILADE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  "ENFILADE_SANITIZE=${ENFILADE_SANITIZE}"
  "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")
foreach(suite bots cli serve designer expect compare replay levels markup saved_files
    engines play_space releases lua_skills tune modes library)
  add_test(NAME e2e.${suite}
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/e2e/${suite}_test.py")
  set_tests_properties(e2e.${suite} PROPERTIES TIMEOUT 600 LABELS e2e-grpc
    ENVIRONMENT "${e2e_environment}")
endforeach()

file(GLOB built_in_scenarios CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/content/scenarios/*.yaml")
add_test(NAME scenarios.meet_expectations COMMAND enfilade test --seeds 20
  ${built_in_scenarios} "${PROJECT_SOURCE_DIR}/content/starter/scenario.yaml")
set_tests_properties(scenarios.meet_expectations PROPERTIES TIMEOUT 600 LABELS e2e-grpc
  ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache")

# The system's interpreter, which is the one that has the system's gRPC.
find_program(ENFILADE_CLIENT_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME clients.python
  COMMAND "${ENFILADE_CLIENT_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/clients/python/package_test.py")
set_tests_properties(clients.python PROPERTIES TIMEOUT 600 LABELS python-grpc
  ENVIRONMENT "${e2e_environment}")

foreach(suite outputs access caps operations agones transport proxy tickets served_modes)
  add_test(NAME e2e.${suite}
    COMMAND "${ENFILADE_CLIENT_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/e2e/${suite}_test.py")
  set_tests_properties(e2e.${suite} PROPERTIES TIMEOUT 600 LABELS e2e-grpc
    ENVIRONMENT "${e2e_environment}")
endforeach()

add_test(NAME reference.is_fresh
  COMMAND "${ENFILADE_CLIENT_PYTHON}" -B "${PROJECT_SOURCE_DIR}/scripts/reference/generate.py" --check)

add_executable(bake_bench EXCLUDE_FROM_ALL bench/bake_bench.cc)
target_link_libraries(bake_bench PRIVATE enfilade_levels enfilade_report)

add_executable(stream_bench EXCLUDE_FROM_ALL bench/stream_bench.cc)
target_link_libraries(stream_bench PRIVATE enfilade_client enfilade_grpc absl::strings absl::synchronization)

add_executable(library_bench EXCLUDE_FROM_ALL bench/library_bench.cc)
target_link_libraries(library_bench PRIVATE enfilade_library_objects)

add_executable(skill_bench EXCLUDE_FROM_ALL bench/skill_bench.cc)
target_link_libraries(skill_bench PRIVATE enfilade_test_support)
target_compile_definitions(skill_bench PRIVATE ENFILADE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_executable(reaction_bench EXCLUDE_FROM_ALL bench/reaction_bench.cc)
target_link_libraries(reaction_bench PRIVATE enfilade_test_support)

add_executable(trick_bench EXCLUDE_FROM_ALL
  bench/trick_bench.cc bench/trick_player.cc bench/tricks.cc)
target_link_libraries(trick_bench PRIVATE enfilade_test_support enfilade_report)

add_executable(watch_bench EXCLUDE_FROM_ALL bench/watch_bench.cc)
target_link_libraries(watch_bench PRIVATE enfilade_client)

add_executable(record_bench EXCLUDE_FROM_ALL bench/record_bench.cc bench/town_scenario.cc)
target_link_libraries(record_bench PRIVATE enfilade_test_support enfilade_host)

add_executable(tick_bench EXCLUDE_FROM_ALL bench/tick_bench.cc bench/town_scenario.cc bench/crowd_baseline.cc)
target_link_libraries(tick_bench
  PRIVATE enfilade_test_support enfilade_report Recast::DetourCrowd enfilade_detour_mesh)

add_executable(run_bench EXCLUDE_FROM_ALL bench/run_bench.cc bench/town_scenario.cc bench/crowd_baseline.cc)
target_link_libraries(run_bench PRIVATE enfilade_test_support Recast::DetourCrowd enfilade_detour_mesh)

add_executable(scale_bench EXCLUDE_FROM_ALL bench/scale_bench.cc bench/town_scenario.cc)
target_link_libraries(scale_bench PRIVATE enfilade_test_support enfilade_report)

enfilade_test(world core/world LIBRARIES enfilade_test_support)
enfilade_test(senses core/senses LIBRARIES enfilade_test_support)
enfilade_test(mind core/mind LIBRARIES enfilade_test_support enfilade_plan)
enfilade_test(sim core/sim LIBRARIES enfilade_test_support)
enfilade_test(script core/script LIBRARIES enfilade_test_support)
enfilade_test(scenarios content/scenarios LIBRARIES enfilade_test_support)
enfilade_test(io core/io LIBRARIES enfilade_api enfilade_test_levels)
enfilade_test(report server/tools/report LIBRARIES enfilade_report enfilade_test_support)
enfilade_test(tune server/tools/tune LIBRARIES enfilade_tune)

add_subdirectory(fuzz)

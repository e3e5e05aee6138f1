# Every build replays the targets' seeds and findings. A build with ENFILADE_SANITIZE set to
# fuzzer-no-link, as the asan preset is, also has a libFuzzer program for each.

enfilade_library(fuzz_targets targets PUBLIC enfilade_host PRIVATE enfilade_levels enfilade_web)
target_compile_options(enfilade_fuzz_targets PRIVATE -O0)
enfilade_test(fuzz replay LIBRARIES enfilade_fuzz_targets)

if(NOT ENFILADE_SANITIZE MATCHES "fuzzer")
  return()
endif()

add_custom_target(fuzzers)
function(enfilade_fuzzer name function)
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL libfuzzer_entry.cc)
  target_compile_definitions(${name}_fuzzer PRIVATE ENFILADE_FUZZ_TARGET=${function})
  target_link_libraries(${name}_fuzzer PRIVATE enfilade_fuzz_targets)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name}_fuzzer)
endfunction()

enfilade_fuzzer(scenario FuzzScenario)
enfilade_fuzzer(damage_table FuzzDamageTable)
enfilade_fuzzer(level FuzzLevel)
enfilade_fuzzer(save FuzzSave)
enfilade_fuzzer(recording FuzzRecording)
enfilade_fuzzer(client_messages FuzzClientMessages)

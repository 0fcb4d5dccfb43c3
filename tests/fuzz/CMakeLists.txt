add_custom_target(fuzzers)
set(list_file "${PROJECT_BINARY_DIR}/fuzzers.txt")
file(WRITE "${list_file}" "")

# ringout_fuzzer(NAME USES ... [SOURCES ...] [SEEDS FOLDER...] [DICTIONARY FILE] [MAX_LEN BYTES]
#                [RUNS COUNT])
#
# Builds fuzz_NAME.c for scripts/fuzz. It starts from seeds/NAME/ and the SEEDS folders, and uses
# NAME.dict if there is one. RUNS is for `scripts/fuzz --quick`: pick what takes about three
# seconds. In every build, the test fuzz.NAME runs each seed once, so a finding that is copied into
# seeds/NAME/ stays fixed.
function(ringout_fuzzer name)
  set(here "${CMAKE_CURRENT_SOURCE_DIR}")
  cmake_parse_arguments(ARG "" "DICTIONARY;MAX_LEN;RUNS" "SOURCES;USES;SEEDS" ${ARGN})
  if(EXISTS "${here}/seeds/${name}")
    list(APPEND ARG_SEEDS "${here}/seeds/${name}")
  endif()
  if(NOT ARG_DICTIONARY AND EXISTS "${here}/${name}.dict")
    set(ARG_DICTIONARY ${name}.dict)
  endif()
  if(NOT ARG_MAX_LEN)
    set(ARG_MAX_LEN 4096)
  endif()
  if(NOT ARG_RUNS)
    set(ARG_RUNS 10000)
  endif()

  ringout_program(fuzz_${name} SOURCES fuzz_${name}.c ${ARG_SOURCES} USES ringout_base ${ARG_USES})
  target_include_directories(fuzz_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(fuzz_${name} PRIVATE TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
  add_dependencies(fuzzers fuzz_${name})
  if(RINGOUT_LIBFUZZER)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay_main)
  endif()
  if(ARG_SEEDS)
    add_test(NAME fuzz.${name} COMMAND fuzz_${name} -runs=0 ${ARG_SEEDS})
    set_tests_properties(fuzz.${name} PROPERTIES LABELS unit TIMEOUT 600)
  endif()

  # One line for the script, with tabs between: the name, RUNS, and libFuzzer's arguments.
  set(fields ${name} ${ARG_RUNS} -max_len=${ARG_MAX_LEN})
  if(ARG_DICTIONARY)
    list(APPEND fields "-dict=${here}/${ARG_DICTIONARY}")
  endif()
  string(JOIN "\t" line ${fields} ${ARG_SEEDS})
  file(APPEND "${list_file}" "${line}\n")
endfunction()

add_library(fuzz_replay_main OBJECT replay_main.c)
target_link_libraries(fuzz_replay_main PRIVATE ringout_os ringout_flags)

ringout_fuzzer(utf8_clean MAX_LEN 256 RUNS 30000)
ringout_fuzzer(tuning USES ringout_maps DICTIONARY native.dict RUNS 30000)
ringout_fuzzer(scenario USES ringout_scenario DICTIONARY native.dict RUNS 10000)
ringout_fuzzer(endpoint USES ringout_net MAX_LEN 400 RUNS 30000)
ringout_fuzzer(gate USES ringout_udp MAX_LEN 1024 RUNS 20000)
ringout_fuzzer(notice USES ringout_udp MAX_LEN 600 RUNS 30000)
ringout_fuzzer(identity USES ringout_secure MAX_LEN 512 RUNS 20000)
ringout_fuzzer(handshake USES ringout_net_rig MAX_LEN 512 RUNS 1000)
ringout_fuzzer(datagram USES ringout_net_rig dep::enet MAX_LEN 1024 RUNS 1000)
if(NOT WIN32)
  ringout_fuzzer(map SOURCES map_input.c USES ringout_import DICTIONARY native.dict RUNS 10000)
  ringout_fuzzer(csv SOURCES map_input.c USES ringout_import RUNS 3000)
  ringout_fuzzer(tmx SOURCES map_input.c USES ringout_import DICTIONARY tiled.dict RUNS 5000)
  ringout_fuzzer(tmj SOURCES map_input.c USES ringout_import DICTIONARY tiled.dict RUNS 5000
    MAX_LEN 8192)
endif()

ringout_fuzzer(config USES ringout_ops RUNS 5000)
ringout_fuzzer(bans USES ringout_ops RUNS 20000)
ringout_fuzzer(admin USES ringout_ops ringout_simulated MAX_LEN 1024 RUNS 300)
target_compile_definitions(fuzz_admin PRIVATE SCRATCH_DIR="${CMAKE_CURRENT_BINARY_DIR}/admin-data")
ringout_fuzzer(host SOURCES puppet.c USES ringout_deflate ringout_host MAX_LEN 1024 RUNS 600)
ringout_fuzzer(client SOURCES puppet.c USES ringout_deflate ringout_netcode dep::sodium RUNS 300)
ringout_fuzzer(replay USES ringout_netcode SEEDS "${PROJECT_SOURCE_DIR}/tests/netcode/fixtures"
  RUNS 1000)
if(RINGOUT_CLIENT)
  foreach(name settings pins)
    ringout_fuzzer(${name} SOURCES key_file_input.c USES ringout_store RUNS 500
      SEEDS "${PROJECT_SOURCE_DIR}/tests/desktop/fixtures")
  endforeach()
endif()

ringout_library(netcode_rig SOURCES audit.c by_hand.c rig.c
  USES ringout_host ringout_recorder ringout_swarm)

foreach(suite admission bad_servers clocks guests input_buffer matches prediction replays seats)
  ringout_test(${suite} USES ringout_netcode_rig)
endforeach()

ringout_program(turmoil SOURCES ledger.c turmoil.c USES ringout_netcode_rig ringout_options)
add_test(NAME netcode.turmoil COMMAND turmoil --seed 1 --minutes 10)
set_tests_properties(netcode.turmoil PROPERTIES LABELS unit TIMEOUT 600)

ringout_e2e_test(swarm)

ringout_library(netcode_rig SOURCES audit.c by_hand.c rig.c USES ringout_host ringout_swarm)
foreach(suite admission clocks guests input_buffer prediction)
  ringout_test(${suite} USES ringout_netcode_rig)
endforeach()

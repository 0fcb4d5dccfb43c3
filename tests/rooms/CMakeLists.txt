foreach(suite lobby moderation player_keys rooms)
  ringout_test(${suite} USES ringout_netcode_rig)
endforeach()

ringout_e2e_test(rooms)

# For tests/compatibility and tests/networks.
ringout_program(ask_for_room SOURCES ask_for_room.c USES ringout_swarm)

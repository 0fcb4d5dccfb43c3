foreach(suite lobby moderation player_keys rooms)
  ringout_test(${suite} USES ringout_netcode_rig)
endforeach()

ringout_e2e_test(rooms)

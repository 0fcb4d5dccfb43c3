foreach(suite lobby rooms)
  ringout_test(${suite} USES ringout_netcode_rig)
endforeach()

ringout_e2e_test(rooms)

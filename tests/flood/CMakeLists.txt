if(TARGET ringout_browser)
  ringout_program(flood SOURCES main.c nuisance.c strangers.c web_flood.c
    USES ringout_browser ringout_net_rig ringout_options ringout_os ringout_swarm)
  ringout_e2e_test(flood)
endif()

# Other systems have only one loopback address.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  ringout_test(strangers SOURCES strangers.c USES ringout_net_rig)
endif()

ringout_library(swarm SOURCES behaviour.c drone.c relay.c report.c tally.c
  USES ringout_deflate ringout_netcode ringout_secure ringout_simulated ringout_udp)
ringout_program(ringout-swarm SOURCES main.c USES ringout_swarm ringout_options ringout_os)

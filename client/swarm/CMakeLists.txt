ringout_library(swarm SOURCES behaviour.c drone.c report.c tally.c USES ringout_core)
ringout_program(ringout-swarm SOURCES main.c USES ringout_swarm)

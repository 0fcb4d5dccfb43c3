ringout_program(flood SOURCES main.c nuisance.c strangers.c USES ringout_swarm ringout_net_rig)
ringout_e2e_test(flood)

add_library(sim_testing STATIC chaos.c mirror.c trial.c)
target_link_libraries(sim_testing PUBLIC ringout_scenario ringout_testing PRIVATE ringout_flags)

ringout_test(motion USES sim_testing)
ringout_test(push USES sim_testing)
ringout_test(properties USES sim_testing)

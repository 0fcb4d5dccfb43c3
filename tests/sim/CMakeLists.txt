add_library(sim_testing STATIC chaos.c mirror.c trial.c)
target_link_libraries(sim_testing PUBLIC ringout_scenario ringout_testing PRIVATE ringout_flags)

ringout_test(grid USES sim_testing)
ringout_test(motion USES sim_testing)
ringout_test(moves USES sim_testing)
ringout_test(push USES sim_testing)
ringout_test(properties USES sim_testing)

ringout_program(pinned_hash SOURCES pinned_hash.c USES sim_testing)
add_test(NAME sim.pinned_hash COMMAND pinned_hash)
set_tests_properties(sim.pinned_hash PROPERTIES LABELS unit TIMEOUT 600)

ringout_test(map_text USES ringout_maps)
ringout_test(tuning_text USES ringout_maps)
ringout_test(scenario_text USES ringout_scenario)
ringout_e2e_test(sim)

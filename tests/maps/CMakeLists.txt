ringout_test(map_text USES ringout_import)
ringout_test(tuning_text USES ringout_import)
ringout_test(scenario_text USES ringout_scenario ringout_os)
ringout_e2e_test(sim)

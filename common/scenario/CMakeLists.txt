ringout_library(scenario SOURCES scenario.c scenario_text.c script.c USES ringout_maps)
ringout_program(ringout-sim SOURCES main.c USES ringout_scenario ringout_options ringout_os)

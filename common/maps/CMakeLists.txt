ringout_library(maps
  SOURCES
    decimal.c
    directive.c
    map_text.c
    spawns.c
    stage.c
    tuning_text.c
  USES ringout_base ringout_sim)

ringout_library(maps
  SOURCES
    builtin.c
    decimal.c
    directive.c
    map_text.c
    spawns.c
    stage.c
    tuning_text.c
  USES ringout_base ringout_sim)

foreach(id IN ITEMS ring corners ice springs hill slimes colosseum)
  string(TOUPPER "MAP_${id}" symbol)
  ringout_embed(ringout_maps ${symbol} ${id}.map)
endforeach()

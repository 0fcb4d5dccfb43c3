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

# Every NAME.map in this folder is compiled in as MAP_NAME. builtin.c has a row for each.
file(GLOB map_files CONFIGURE_DEPENDS *.map)
set(includes "")
foreach(map_file IN LISTS map_files)
  cmake_path(GET map_file STEM id)
  string(TOUPPER "MAP_${id}" symbol)
  ringout_embed(ringout_maps ${symbol} "${map_file}")
  string(APPEND includes "#include \"embedded/${symbol}.h\"\n")
endforeach()
list(LENGTH map_files count)
file(CONFIGURE OUTPUT embedded/maps.h
  CONTENT "#pragma once\n${includes}enum { EMBEDDED_MAP_COUNT = ${count} };\n")

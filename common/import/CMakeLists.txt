ringout_library(import
  SOURCES
    canvas.c
    csv_map.c
    map_file.c
    tiled_cells.c
    tiled_document.c
    tiled_json.c
    tiled_kind.c
    tiled_links.c
    tiled_map.c
    tiled_objects.c
    tiled_tiles.c
    tiled_xml.c
    tuning_file.c
  USES
    ringout_maps ringout_os dep::expat dep::jansson dep::math dep::sodium dep::zlib dep::zstd)

include("${PROJECT_SOURCE_DIR}/scripts/cmake/Font.cmake")

ringout_library(view
  SOURCES
    fonts.c lettering.c painter.c sketch.c sketch_filters.c sprites.c theme.c
    character.c effect_art.c looks.c scenery.c sky.c sky_art.c stance.c tile_art.c
    art.c logo.c thumbnail.c
    arena.c boxes.c camera.c cast.c effects.c markers.c shot.c tags.c terrain.c
  USES ringout_base ringout_game dep::sdl dep::sdl_ttf dep::utf8proc dep::math)
ringout_embed(ringout_view BUILT_IN_FONT "${RINGOUT_FONT}")

if(NOT WIN32 AND NOT APPLE)
  find_package(Fontconfig)
endif()
if(Fontconfig_FOUND)
  target_sources(ringout_view PRIVATE system_fonts_fontconfig.c)
  target_link_libraries(ringout_view PRIVATE Fontconfig::Fontconfig)
else()
  target_sources(ringout_view PRIVATE system_fonts_stock.c)
endif()
include(hud.cmake)

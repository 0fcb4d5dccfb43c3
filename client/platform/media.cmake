# What the platform shows and sounds: ringout_canvas has textures and glyphs, ringout_speaker sound.

if(RINGOUT_WEB)
  ringout_library(canvas SOURCES web/atlas.c web/canvas_web.c web/glyphs_web.c USES ringout_base)
  ringout_library(speaker SOURCES web/speaker_web.c USES ringout_base)
  ringout_library(compression SOURCES web/compression_web.c USES ringout_base)
  return()
endif()

ringout_library(canvas SOURCES sdl/canvas_sdl.c sdl/glyphs_sdl.c
  USES ringout_base dep::sdl dep::sdl_ttf dep::utf8proc)
ringout_embed(ringout_canvas BUILT_IN_FONT "${RINGOUT_FONT}")
if(NOT WIN32 AND NOT APPLE)
  find_package(Fontconfig)
endif()
if(Fontconfig_FOUND)
  target_sources(ringout_canvas PRIVATE sdl/system_fonts_fontconfig.c)
  target_link_libraries(ringout_canvas PRIVATE Fontconfig::Fontconfig)
else()
  target_sources(ringout_canvas PRIVATE sdl/system_fonts_stock.c)
endif()

ringout_library(speaker SOURCES sdl/limiter.c sdl/music_queue.c sdl/speaker_sdl.c
  USES ringout_base dep::sdl_mixer dep::sdl dep::math)

ringout_library(compression SOURCES sdl/compression_zlib.c USES ringout_deflate)

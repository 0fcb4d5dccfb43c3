include(media.cmake)
if(RINGOUT_WEB)
  include(web/link.cmake)
endif()

if(NOT RINGOUT_WEB)
  ringout_library(platform
    SOURCES
      sdl/events_sdl.c
      sdl/gamepads_sdl.c
      sdl/keyboard_sdl.c
      sdl/network_udp.c
      sdl/storage_sdl.c
      sdl/window_sdl.c
    USES ringout_canvas ringout_import ringout_os ringout_secure ringout_udp dep::sdl dep::sdl_image)
  ringout_embed(ringout_platform WINDOW_ICON "${PROJECT_SOURCE_DIR}/scripts/packaging/ringout.svg")
endif()

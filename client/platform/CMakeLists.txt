include(media.cmake)

if(RINGOUT_WEB)
  include(web/link.cmake)
  ringout_library(platform
    SOURCES web/keyboard_web.c web/network_web.c web/os_web.c web/window_web.c
    USES ringout_canvas ringout_link ringout_maps)
else()
  ringout_library(platform
    SOURCES
      sdl/events_sdl.c
      sdl/gamepads_sdl.c
      sdl/keyboard_sdl.c
      sdl/main_sdl$<$<BOOL:${WIN32}>:_windows>.c
      sdl/network_udp.c
      sdl/storage_sdl.c
      sdl/window_sdl.c
    USES
      ringout_canvas ringout_import ringout_os ringout_page_service ringout_secure
      ringout_udp dep::sdl dep::sdl_image)
  ringout_embed(ringout_platform WINDOW_ICON "${PROJECT_SOURCE_DIR}/scripts/packaging/ringout.svg")
endif()

ringout_library(hud_booth SOURCES booth.c situations.c USES ringout_hud ringout_easel)

# The tests read the HUD's words by wrapping the calls that draw them, which needs a GNU linker.
if(NOT APPLE AND NOT MSVC)
  ringout_library(hud_reading SOURCES reading.c USES ringout_hud_booth)
  target_link_options(ringout_hud_reading INTERFACE
    LINKER:--wrap=paint_text,--wrap=paint_paragraph)
  ringout_test(messages USES ringout_hud_reading)
  ringout_test(match USES ringout_hud_reading)
  ringout_test(lobby USES ringout_hud_reading)
  ringout_test(looks USES ringout_hud_reading)
  ringout_test(result USES ringout_hud_reading)
endif()

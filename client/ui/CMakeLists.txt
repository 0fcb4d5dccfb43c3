ringout_library(ui
  SOURCES
    command.c key_grid.c text_field.c thumb_controls.c ui.c widget_field.c widget_list.c
    widgets.c
  USES ringout_input ringout_art)

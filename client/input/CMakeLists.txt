ringout_library(input
  SOURCES intent.c bindings.c control_names.c devices.c seats.c thumbs.c
  USES ringout_platform dep::utf8proc dep::math)

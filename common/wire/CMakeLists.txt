ringout_library(wire
  SOURCES
    body_set.c exact.c frame.c frame_codec.c message.c news.c packet.c parts.c replay.c setting.c
    stream.c
  USES ringout_sim ringout_maps ringout_base dep::sodium)

ringout_library(wire
  SOURCES
    body_set.c
    exact.c
    exact_codes.c
    exact_v1.c
    frame.c
    frame_delta.c
    look_delta.c
    match_assets.c
    message.c
    packet.c
    parts.c
    replay.c
    scoreboard_sync.c
    stand_in.c
    stream.c
  USES ringout_sim ringout_maps ringout_base dep::sodium)

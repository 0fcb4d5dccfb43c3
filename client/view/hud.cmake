ringout_library(hud
  SOURCES
    hud.c
    hud_banner.c
    hud_board.c
    hud_chat.c
    hud_clock.c
    hud_feed.c
    hud_hints.c
    hud_net.c
    hud_parts.c
    hud_ranking.c
    hud_result.c
    hud_seats.c
    hud_standings.c
  USES ringout_view ringout_core)

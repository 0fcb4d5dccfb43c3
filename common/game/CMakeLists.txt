ringout_library(game
  SOURCES
    scoreboard.c match.c flow.c roster.c teams.c lives.c spawns.c credit.c scores.c hill.c
    mode_brawl.c mode_last.c mode_hill.c mode_duel.c
    bots.c bot_goal.c bot_fight.c bot_move.c leap.c nav.c nav_links.c nav_route.c
  USES ringout_sim)

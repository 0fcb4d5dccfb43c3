ringout_library(game
  SOURCES
    credit.c
    flow.c
    hill.c
    lives.c
    match.c
    roster.c
    scoreboard.c
    scores.c
    spawns.c
    teams.c
    modes/brawl.c
    modes/duel.c
    modes/hill.c
    modes/last.c
  USES ringout_sim)

ringout_library(bots
  SOURCES
    bots/bot_fight.c
    bots/bot_goal.c
    bots/bot_move.c
    bots/bots.c
    bots/leap.c
    bots/nav.c
    bots/nav_links.c
    bots/nav_route.c
  USES ringout_game)

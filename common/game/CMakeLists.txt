ringout_library(game
  SOURCES
    ballot.c
    credit.c
    crumble.c
    flow.c
    hill.c
    lives.c
    match.c
    players.c
    roster.c
    scoreboard.c
    scores.c
    spawns.c
    sudden_death.c
    survival.c
    teams.c
    twist.c
    wardrobe.c
  USES ringout_sim)

# Found by pattern, so that the list in modes/modes.h is the only one that a new mode joins.
file(GLOB mode_sources CONFIGURE_DEPENDS modes/*.c)
ringout_library(modes SOURCES ${mode_sources} USES ringout_game)

ringout_library(bots
  SOURCES
    bots/bot_fight.c
    bots/bot_goal.c
    bots/bot_leap.c
    bots/bot_mercy.c
    bots/bot_move.c
    bots/bot_world.c
    bots/bots.c
    bots/leap.c
    bots/nav.c
    bots/nav_links.c
    bots/nav_route.c
    bots/skill.c
  USES ringout_game)

ringout_library(game_rig SOURCES rig.c USES ringout_game)

ringout_test(match SOURCES scene.c USES ringout_game_rig)

ringout_library(game_rig SOURCES rig.c contest.c USES ringout_game ringout_maps)

ringout_test(match SOURCES scene.c USES ringout_game_rig)

ringout_program(bench_bots SOURCES ../bench/bench_bots.c USES ringout_game_rig)

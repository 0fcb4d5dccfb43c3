ringout_library(game_rig SOURCES rig.c contest.c one_idea.c terrains.c USES ringout_bots ringout_modes ringout_maps)

foreach(suite match modes sudden_death party bots ways)
  ringout_test(${suite} SOURCES scene.c USES ringout_game_rig ringout_os)
endforeach()
ringout_test(balance USES ringout_game_rig)
ringout_test(chaos USES ringout_game_rig)
ringout_test(wardrobe USES ringout_game)
ringout_test(mode_list USES ringout_game_rig ringout_os)
ringout_e2e_test(modes)

ringout_program(bench_bots SOURCES ../bench/bench_bots.c USES ringout_game_rig ringout_import)

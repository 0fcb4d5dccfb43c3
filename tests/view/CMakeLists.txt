ringout_library(easel SOURCES easel.c USES ringout_world_view ringout_testing dep::sdl dep::sdl_image)
ringout_library(exhibition SOURCES exhibition.c
  USES ringout_easel ringout_netcode ringout_game_rig ringout_maps)

ringout_program(view_gallery SOURCES gallery.c USES ringout_exhibition)

ringout_test(world_view USES ringout_exhibition)
ringout_test(overlays USES ringout_exhibition)
ringout_test(art USES ringout_exhibition)
ringout_test(backdrops USES ringout_exhibition)
ringout_test(camera USES ringout_exhibition)
ringout_test(colors USES ringout_world_view)
ringout_test(extremes USES ringout_exhibition)
ringout_test(lettering USES ringout_easel)
ringout_test(painter USES ringout_easel)
ringout_test(rerun USES ringout_exhibition)

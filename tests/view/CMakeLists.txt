ringout_library(easel SOURCES easel.c USES ringout_view ringout_testing dep::sdl dep::sdl_image)

ringout_test(painter USES ringout_easel)

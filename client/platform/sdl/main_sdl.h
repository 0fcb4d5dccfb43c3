/* main_sdl.h: for the file that has main. On Windows, SDL then calls it with UTF-8 arguments. */
#pragma once

#include <SDL_main.h>

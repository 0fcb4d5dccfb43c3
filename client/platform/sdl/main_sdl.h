/* main_sdl.h: for the file that has main. On Windows, SDL then calls it with UTF-8 arguments. */
#pragma once

#include <SDL_main.h>

/* On Windows the game has no console window. This sends its output to the terminal that started
 * it, if one did. Call it first. */
void main_attach_terminal(void);

/* Shows why the game cannot start, where standard error has reached nobody: on Windows, without a
 * terminal. It waits until the player closes the message. */
void main_show_failure(const char *cause);

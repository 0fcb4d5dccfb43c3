/* player.h: the whole game in this process, without a display, and a player's hands on it.
 *
 * The screens that join or host reach the machine's network, so only a test that has left that may
 * open them. */
#pragma once

#include "app/screens/screens.h"
#include "desktop/scratch.h"
#include "support/check.h"

#include <SDL.h>

extern App *app;

/* With the arguments of a command line, ending with NULL. Its folder is in the scratch folder. */
void player_start(const char *first, ...);
void player_quit(void);

int player_leave(void **state);
#define PLAYED(test) cmocka_unit_test_setup_teardown(test, scratch_make, player_leave)

void player_wait_a_frame(void);

/* As last drawn, with bots and spectators. */
int players_in_match(void);

/* Only a hang reaches this limit. */
#define WAIT_UNTIL(condition)                                                                      \
    for (Micros limit = os_now() + 60 * SECOND; !(condition); player_wait_a_frame())               \
    require(os_now() < limit)

#define assert_screen(screen) assert_string_equal(screens_top(app)->title, (screen).title)

/* These each take a frame. A tap is down and up within it. */
void player_give(Event event);
void key_hold(Key key);
void key_tap(Key key);
void text_type(const char *text);
void window_lose_focus(void);
void window_drop(const char *path);

/* On the widget with that label, at a share of its width. */
void mouse_click(const char *label, float across);

SDL_Joystick *pad_plug(void);
void pad_unplug(SDL_Joystick *pad);
void pad_tap(SDL_Joystick *pad, int button);
void pad_tilt(SDL_Joystick *pad, float x);

/* Presses Down on the pad until the widget with that label has the focus, and then A. */
void pad_choose(SDL_Joystick *pad, const char *label);

/* notice.h: tells the player what has gone wrong. */
#pragma once

#include "app/screen_stack.h"

/* app_warn and app_fail open it. */
extern const Screen NOTICE_SCREEN;

/* Both tell the player and standard error. Unattended, the second also ends the program. `title`
 * must be a literal. */
void app_warn(App *app, const char *title, const char *cause);
void app_fail(App *app, const char *title, const char *cause);

/* Warns, once, if the settings cannot be saved. */
void app_save_settings(App *app);

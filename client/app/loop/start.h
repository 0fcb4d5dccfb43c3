/* start.h: starting the game, and stopping it. */
#pragma once

#include "app/app.h"

/* Reads the settings and opens the window. The edition must outlive the app. */
App *app_create(const Edition *edition, const Flags *flags, Error *error);

/* Opens the title screen, and over it `first`, which may be NULL. */
void app_begin(App *app, const Screen *first);

void app_destroy(App *app);

/* start.h: starting the program, and stopping it. */
#pragma once

#include "app/app.h"

App *app_create(const Flags *flags, Error *error);
void app_destroy(App *app);

/* frame.h: the steps of a main loop, which each platform runs in its own way. */
#pragma once

#include "app/app.h"

void app_handle_event(App *app, const Event *event);

/* A frame is an update and then a finish, with no event or network work between them. */
void app_update(App *app);
void app_finish_frame(App *app, bool is_drawn);

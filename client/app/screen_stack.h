/* screen_stack.h: opens, closes and runs the screens. */
#pragma once

#include "app/app.h"

/* These three take effect in screens_settle, so a screen may close itself. To close a screen also
 * closes those above it. */
void screens_open(App *app, const Screen *screen);
void screens_close(App *app, const Screen *screen);
void screens_back(App *app);
void screens_settle(App *app);

const Screen *screens_top(const App *app);
bool screens_holds(const App *app, const Screen *screen);
/* Of a screen that is open. */
void *screens_state(const App *app, const Screen *screen);

bool screens_handle(App *app, const Event *event, Signal signal);
void screens_update(App *app);
void screens_draw_scenery(App *app);
void screens_run(App *app, bool drawing);

/* A command may change a screen's widgets or its focus, and the next can come before a frame has
 * found that out. This does, unless the screen is about to change anyway. */
void screens_find_widgets(App *app);

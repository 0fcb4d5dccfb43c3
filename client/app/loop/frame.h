/* frame.h: one turn of the main loop. */
#pragma once

#include "app/app.h"

/* Handles the events, draws a frame and waits for the next. Returns false when it is time to exit.
 */
bool app_run_frame(App *app);

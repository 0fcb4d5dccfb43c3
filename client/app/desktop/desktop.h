/* desktop.h: the game as a program of its own, with a main loop, a network thread and files. */
#pragma once

#include "app/app.h"
#include "app/desktop/net_thread.h"

typedef struct {
    App *app;
    NetThread net_thread;
} Desktop;

/* It must stay where it is in memory. After a failure there is nothing to stop. */
bool desktop_start(Desktop *desktop, const Flags *flags, Error *error);
void desktop_stop(Desktop *desktop);

/* Handles the events, draws a frame and waits for the next. Returns false when it is time to exit.
 */
bool desktop_run_frame(Desktop *desktop);

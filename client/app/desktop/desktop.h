/* desktop.h: the game as a program of its own, with a main loop, a network thread and files. */
#pragma once

#include "app/app.h"
#include "app/desktop/net_thread.h"
#include "net/mapping/port_mapping.h"

typedef struct {
    App *app;
    NetThread net_thread;
    /* Only `main` sets this, so that no test that runs the game in its own process can reach the
     * router of the machine's real network. */
    bool may_ask_router;
    PortMapping *mapping;
} Desktop;

/* It must stay where it is in memory. After a failure there is nothing to stop. */
bool desktop_start(Desktop *desktop, const Flags *flags, Error *error);
void desktop_stop(Desktop *desktop);

/* Handles the events, draws a frame and waits for the next. Returns false when it is time to exit.
 */
bool desktop_run_frame(Desktop *desktop);

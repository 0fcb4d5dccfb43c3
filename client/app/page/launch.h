/* launch.h: what the page starts with: its link, and the visit that a reload has interrupted. */
#pragma once

#include "app/app.h"

typedef struct {
    bool has_server;  /* false on a static site */
    Error link_error; /* empty unless the link is wrong */
    Plan plan;        /* for the server that the page came from */
    char name[PLAYER_NAME_SIZE];
    bool joins_at_once; /* the link gives a name, or the tab had a seat */
} Launch;

Launch launch_read(void);

/* Puts a room's code, or none, into the address bar. */
void launch_show_code(const char *code);

/* Has the tab keep the visit to the server, if there is one, for the next launch. */
void launch_keep_visit(const App *app);

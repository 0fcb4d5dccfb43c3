/* person.h: the panel of all that can be done about one other person. */
#pragma once

#include "app/screens/screens.h"
#include "netcode/client_room.h"

typedef struct {
    bool is_open, is_confirming_ban;
    ModerationRequest about; /* all but its act */
} PersonPanel;

/* Whether the panel would have anything on it. */
bool person_panel_is_offered(const App *app);
void person_panel_run(App *app, PersonPanel *panel);

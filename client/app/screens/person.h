/* person.h: the screen of all that can be done about one other person. */
#pragma once

#include "app/screens/screens.h"
#include "netcode/client_room.h"

/* Whether the screen would have anything on it. */
bool person_screen_is_offered(const App *app);
/* `about` has the slot, or the number of a departure. */
void person_screen_open(App *app, ModerationRequest about, const char *name);

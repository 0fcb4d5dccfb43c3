/* match_seats.h: the players at this machine, as the screens over a match ask about them. */
#pragma once

#include "app/screens/screens.h"

/* NULL for a seat that is not in use, or that the server has not agreed to yet. */
const PlayerCard *match_seat_card(const App *app, int32_t seat);

/* Whether people at other machines are in a game that this one hosts. */
bool match_has_guests(const App *app);

/* Another player at this machine. With all seats in use it does nothing. */
void match_add_player(App *app, Device device);

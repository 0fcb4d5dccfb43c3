/* lobby.h: this machine's part in a lobby: getting ready, the link, and the buttons over the stage.
 * view/hud/lobby.h draws the rest. */
#pragma once

#include "app/screens/match_seats.h"
#include "netcode/client_room.h"

/* Start with it zeroed. */
typedef struct {
    RoomLink link; /* empty if nobody else can join */
    Micros link_expires_at;
    int finger; /* that has gone down on a button, or 0 */
} LobbyControls;

/* In the lobby, and during a result, where to be ready asks for another match. */
bool lobby_takes_ready(const App *app);

/* These two are about the players on `device`, or with NO_DEVICE all at this machine. */
bool lobby_is_ready(const App *app, Device device);
void lobby_toggle_ready(App *app, Device device);

/* Each frame: gives the HUD the room and its link. */
void lobby_controls_update(App *app, LobbyControls *controls);
/* Returns whether a click or a touch was for one of the buttons. */
bool lobby_controls_handle(App *app, LobbyControls *controls, const Event *event);
void lobby_controls_run(App *app, const LobbyControls *controls);

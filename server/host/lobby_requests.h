/* lobby_requests.h: what a client may ask of the lobby: to be ready, and an owner's changes and
 * orders. */
#pragma once

#include "host/lobby.h"

/* Acts on a message from a connected couch. Returns false if its type is not one of these. */
bool lobby_requests_receive(Lobby *lobby, Couch *couch, const Message *message, Micros now);

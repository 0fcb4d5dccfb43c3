/* requests.h: what a welcomed client may ask for: seats, chat, votes, teams, and to leave. */
#pragma once

#include "host/seating.h"

/* Acts on a message from a connected couch. Returns false if its type is not a request. */
bool requests_receive(Seating *seating, Couch *couch, const Message *message, Micros now);

/* snapshot_receive.h: one stage being played: snapshots in, inputs out, and prediction between the
 * two. */
#pragma once

#include "netcode/state.h"

/* Takes a packet of the unreliable channel. The first snapshot of a stage starts play on it. */
void snapshot_receive(Client *client, const uint8_t *packet, size_t size);
void play_stop(Client *client);

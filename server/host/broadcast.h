/* broadcast.h: what goes out to every client, and into the recording. */
#pragma once

#include "host/state.h"

void broadcast_chat(Host *host, int32_t slot, const char *text);
void broadcast_ring_out(Host *host, const RingOut *ring_out);

/* Tells how the scoreboard has changed, and records the newest frame. */
void broadcast_frame(Host *host);

/* Tells a newcomer what the others already know. */
void broadcast_catch_up(Host *host, Connection *connection);

/* Sends each playing client the newest frame. */
void broadcast_snapshots(Host *host);

void broadcast_end_recording(Host *host);

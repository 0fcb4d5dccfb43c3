/* transport_limits.h: the deadlines and bounds that the real and the simulated transport share. */
#pragma once

#include "base/micros.h"

/* Runs from the last step forward, so a slow link gets as long as it needs. */
#define CONNECT_TIMEOUT (5 * SECOND)
/* Only an acknowledgement counts as life: it shows that both directions work. */
#define PEER_TIMEOUT (9 * SECOND)
#define PING_INTERVAL SECOND
/* How long a closed connection may go on delivering what was queued. */
#define LINGER_TIME (3 * SECOND)

enum { MAX_QUEUED_BYTES = 128 * 1024, MAX_QUEUED_MESSAGES = 2048 };

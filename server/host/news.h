/* news.h: lets a crowd's ring-outs, scores and pings wait a little, and share a packet.
 *
 * Among hundreds of players somebody is rung out in every other frame, and each reliable packet
 * costs the server about as much as the snapshot beside it. So in a crowd such news goes to a
 * client only every NEWS_PERIOD frames, each client in its own turn. Any other message, or a
 * ring-out that the client may be looking at, takes all that has waited with it at once. */
#pragma once

#include "host/connection.h"
#include "host/live_match.h"

enum { NEWS_PERIOD = 8, NEWS_CROWD = 48 };

bool news_can_wait(MessageType type);

/* `slots` are the client's seats. One that has no body on the stage may be watching anything. */
bool news_is_in_sight(const RingOut *ring_out, const LiveMatch *live,
                      const int32_t slots[MAX_SEATS]);

/* Whether the connection's messages go with the newest frame, which has so many `bodies`. */
bool news_is_due(const Connection *connection, const LiveMatch *live, int32_t bodies);

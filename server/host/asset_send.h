/* asset_send.h: gets the match assets to one client: the offer, its answer, and the download. */
#pragma once

#include "host/connection.h"
#include "host/live_match.h"

/* Starts the client on this match. It gets no snapshot until it answers that it is ready. */
void asset_send_offer(Connection *connection, const LiveMatch *live, Micros now);

/* Takes a MESSAGE_STAGE_WANTED or a MESSAGE_STAGE_READY, unless it answers an older offer. */
void asset_send_take_answer(Connection *connection, const LiveMatch *live, const Message *message,
                            Micros now);

/* Sends as many more pieces as the client's link has room for. */
void asset_send_pieces(Connection *connection, const MatchAssets *assets, Micros now);

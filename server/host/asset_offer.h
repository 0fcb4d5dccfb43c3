/* asset_offer.h: offers a match's assets to a client, and takes its answers.
 *
 * A client gets no snapshot until it answers that it is ready. An offer stands through new matches
 * for as long as their assets are the same, so a download of any version goes on through them. */
#pragma once

#include "host/connection.h"
#include "host/live_match.h"

/* A client is dropped if neither an answer nor its download has moved on for this long. */
#define OFFER_LIMIT (20 * SECOND)

/* Starts the client on this match. */
void asset_offer_make(Connection *connection, const LiveMatch *live, Micros now);

/* Returns whether the message is an answer that the host has asked for, and counts it as given. */
bool asset_offer_count_answer(Connection *connection, const Message *message);

/* Takes a MESSAGE_STAGE_WANTED or a MESSAGE_STAGE_READY that was asked for. */
void asset_offer_take_answer(Connection *connection, const LiveMatch *live, const Message *message,
                             Micros now);

/* A snapshot carries only 16 bits of its tick, and a version 1 client dates the first by its offer.
 * After a very long download it thus needs a new offer, but that makes it forget any assets that
 * it has not played with. So in CONNECTION_REDATING it is sent an empty snapshot from the time of
 * the old offer, at each update. Its first input shows that it has kept the assets. */
void asset_offer_send_redating_snapshot(const Connection *connection, const LiveMatch *live);
void asset_offer_finish_redating(Connection *connection, const LiveMatch *live, Micros now);

#include "host/asset_offer.h"

#include <string.h>

/* An offer is answered by WANTED, perhaps by a second one if a resumed download proves damaged, and
 * by READY. Answers to the offer before it may still be on their way. */
enum { ANSWERS_PER_OFFER = 3, MAX_ANSWERS_DUE = 2 * ANSWERS_PER_OFFER };

/* This leaves the first snapshot time to arrive within half the range of a 16-bit tick. */
enum { VERSION_1_OFFER_LIFE_TICKS = 28000 };

static void send_offer(Connection *connection, const LiveMatch *live, Micros now) {
    const MatchAssets *assets = &live->assets;
    StageOffer *offer = &connection->offer;
    bool same_match = offer->serial >= live->first_serial;
    *offer = (StageOffer){.serial = live->serial,
                          .tick = live_match_tick(live),
                          .size = (int32_t)assets->size,
                          .head_size = (int32_t)assets->head_size};
    offer->same_match = same_match;
    memcpy(offer->hash, assets->hash, STAGE_HASH_SIZE);
    memcpy(offer->tiles_hash, assets->tiles_hash, STAGE_HASH_SIZE);
    connection_send(connection, &(Message){.type = MESSAGE_STAGE_OFFER, .offer = *offer});
    connection->state = CONNECTION_OFFERED;
    connection->deadline = now + OFFER_LIMIT;
    connection->answers_due = int_min(connection->answers_due + ANSWERS_PER_OFFER, MAX_ANSWERS_DUE);
    connection->track = (InputTrack){0};
    connection->sender = (SnapshotSender){0};
}

static bool offer_stands(const Connection *connection, const LiveMatch *live) {
    return memcmp(connection->offer.hash, live->assets.hash, STAGE_HASH_SIZE) == 0;
}

/* While an answer is awaited the next offer waits for it, so however fast the matches change, a
 * client has to answer only once a round trip. */
void asset_offer_make(Connection *connection, const LiveMatch *live, Micros now) {
    if (connection->state == CONNECTION_OFFERED) return;
    if (connection->state == CONNECTION_LOADING && offer_stands(connection, live)) return;
    send_offer(connection, live, now);
}

bool asset_offer_count_answer(Connection *connection, const Message *message) {
    bool is_answer = message->type == MESSAGE_STAGE_WANTED || message->type == MESSAGE_STAGE_READY;
    if (!is_answer || connection->answers_due == 0) return false;
    connection->answers_due--;
    return true;
}

void asset_offer_take_answer(Connection *connection, const LiveMatch *live, const Message *message,
                             Micros now) {
    bool awaits =
        connection->state == CONNECTION_OFFERED || connection->state == CONNECTION_LOADING;
    if (!awaits || message->answer.serial != connection->offer.serial) return;
    if (!offer_stands(connection, live)) {
        send_offer(connection, live, now);
    } else if (message->type == MESSAGE_STAGE_WANTED) {
        connection->state = CONNECTION_LOADING;
        connection->transfer = (Transfer){.request = message->answer};
    } else {
        bool is_too_old =
            connection->protocol == 1 &&
            tick_diff(live_match_tick(live), connection->offer.tick) > VERSION_1_OFFER_LIFE_TICKS;
        connection->state = is_too_old ? CONNECTION_REDATING : CONNECTION_PLAYING;
        connection->deadline = now + SILENCE_LIMIT;
    }
}

void asset_offer_send_redating_snapshot(const Connection *connection, const LiveMatch *live) {
    static const Frame EMPTY = {.flow = FLOW_HELD};
    uint8_t bytes[32];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), connection->protocol);
    snapshot_header_code(&stream, &(SnapshotHeader){.tick = connection->offer.tick + 1}, 0);
    frame_write(&stream, &EMPTY, NULL, 0, live->assets.cadence);
    transport_send(connection->transport, connection->peer, CHANNEL_UNRELIABLE, bytes,
                   stream_size(&stream));
}

void asset_offer_finish_redating(Connection *connection, const LiveMatch *live, Micros now) {
    send_offer(connection, live, now);
}

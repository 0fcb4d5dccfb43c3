#include "host/requests.h"

#include "host/chat.h"

/* A couch that goes past this is asked to slow down. */
static const Rate REQUEST_RATE = {.interval = SECOND / 2, .burst = 12};
/* Past these two, a request is dropped without a word, as a notice would be the greater nuisance.
 */
static const Rate OUTFIT_RATE = {.interval = SECOND / 4, .burst = 16};
static const Rate EMOTE_RATE = {.interval = 3 * SECOND / 2, .burst = 3};

static void remove_seat(Seating *seating, Couch *couch, int32_t seat) {
    bool has_another = false;
    for (int32_t other = 0; other < MAX_SEATS; other++)
        has_another |= other != seat && couch->slots[other] != NO_SLOT;
    if (has_another)
        seating_remove_seat(seating, couch, seat, "left");
    else
        seating_tell_seat(couch, seat);
}

static void add_seat(Seating *seating, Couch *couch, const Message *message, Micros now) {
    if (!rate_limit_take(&couch->requests, REQUEST_RATE, now)) {
        seating_tell_seat(couch, message->seat);
        connection_notify(couch->connection, "Wait a moment before adding a player.");
    } else if (!seating_add_seat(seating, couch, message->seat, message->name, false)) {
        connection_notify(couch->connection, "The server is full: no other player can join.");
    }
}

static void receive_seat_request(Seating *seating, Couch *couch, const Message *message,
                                 Micros now) {
    int32_t slot = couch->slots[message->seat];
    if (slot == NO_SLOT) return;
    if (!rate_limit_take(&couch->requests, REQUEST_RATE, now)) {
        connection_notify(couch->connection, "Wait a moment before changing that again.");
    } else if (message->type == MESSAGE_VOTE) {
        match_vote(seating->live->match, slot, message->choice);
    } else if (message->type == MESSAGE_SPECTATE) {
        if (!seating_set_spectating(seating, slot, message->spectating))
            connection_notify(couch->connection, "The match is full.");
    } else if (!match_choose_team(seating->live->match, slot, message->team)) {
        connection_notify(couch->connection, "You cannot join that team now.");
    }
}

static void wear(Seating *seating, Couch *couch, const Message *message, Micros now) {
    int32_t slot = couch->slots[message->seat];
    if (slot != NO_SLOT && rate_limit_take(&couch->outfits, OUTFIT_RATE, now))
        match_wish_outfit(seating->live->match, slot, message->outfit);
}

static void emote(Seating *seating, Couch *couch, const Message *message, Micros now) {
    int32_t slot = couch->slots[message->seat];
    if (slot == NO_SLOT || !rate_limit_take(&couch->emotes[message->seat], EMOTE_RATE, now)) return;
    if (seating_is_muted(seating, couch, now)) {
        connection_notify(couch->connection, "You are muted on this server.");
        return;
    }
    broadcast_scoreboard(seating->broadcast); /* so that everybody knows the player */
    broadcast_send(seating->broadcast,
                   &(Message){.type = MESSAGE_EMOTED, .slot = slot, .emote = message->emote});
}

bool requests_receive(Seating *seating, Couch *couch, const Message *message, Micros now) {
    switch (message->type) {
    case MESSAGE_LEAVE:
        connection_close(couch->connection);
        seating_leave(seating, couch, "left");
        break;
    case MESSAGE_ADD_SEAT: add_seat(seating, couch, message, now); break;
    case MESSAGE_REMOVE_SEAT: remove_seat(seating, couch, message->seat); break;
    case MESSAGE_SAY: chat_receive(seating, couch, message, now); break;
    case MESSAGE_WEAR: wear(seating, couch, message, now); break;
    case MESSAGE_EMOTE: emote(seating, couch, message, now); break;
    case MESSAGE_VOTE:
    case MESSAGE_SPECTATE:
    case MESSAGE_CHOOSE_TEAM: receive_seat_request(seating, couch, message, now); break;
    default: return false;
    }
    return true;
}

#include "host/lobby_requests.h"

#include "host/discipline.h"
#include "host/permission.h"

static const MatchStatus *status_of(const Lobby *lobby) {
    return &match_scoreboard(lobby->seating->live->match)->status;
}

static bool is_between_matches(const Lobby *lobby) {
    return status_of(lobby)->in_lobby || status_of(lobby)->phase == PHASE_RESULT;
}

/* It needs no rate limit of its own, as only the state at each frame is passed on. */
static void set_ready(Lobby *lobby, const Couch *couch, const Message *message) {
    if (lobby->seating->config->has_lobby && is_between_matches(lobby))
        match_set_ready(lobby->seating->live->match, couch->slots[message->seat], message->ready);
}

/* Every change is answered, so that a client which shows it early can take it back. */
static void change_room(Lobby *lobby, Couch *couch, const RoomSettings *settings, Micros now) {
    Error error;
    if (permission_check(couch, PERMISSION_MANAGE, now)) {
        if (room_setup_change(lobby->setup, settings, &error)) {
            seating_report_order(lobby->seating, couch, "settings", NULL);
            room_setup_send_to_others(lobby->setup, couch);
        } else {
            connection_notify(couch->connection, error.text);
        }
    }
    room_setup_send(lobby->setup, couch, true);
}

static void order_match(Lobby *lobby, const Couch *couch, RoomOrder order) {
    if (order == ORDER_START && !is_between_matches(lobby)) return;
    if (order == ORDER_TO_LOBBY && status_of(lobby)->in_lobby) return;
    if (order != ORDER_TO_LOBBY && !lobby_has_enough_players(lobby)) {
        connection_notify(couch->connection,
                          "A match needs two players. Add a bot, or wait for a friend.");
        return;
    }
    lobby->order = order;
    const char *what = order == ORDER_START     ? "start"
                       : order == ORDER_RESTART ? "restart"
                                                : "lobby";
    seating_report_order(lobby->seating, couch, what, NULL);
}

/* Returns NULL, and tells the couch why, unless the slot is a person's on another connection. */
static Couch *other_couch_at(const Lobby *lobby, const Couch *couch, int32_t slot) {
    Couch *other = slot == NO_SLOT ? NULL : lobby->seating->couch_of[slot];
    if (other && other != couch) return other;
    connection_notify(couch->connection, "Choose a person who plays on another machine.");
    return NULL;
}

static void kick(Lobby *lobby, const Couch *couch, int32_t slot, Micros now) {
    Couch *other = other_couch_at(lobby, couch, slot);
    if (!other) return;
    if (seating_runs_the_game(lobby->seating, other)) {
        connection_notify(couch->connection, "The game runs on that player's machine.");
        return;
    }
    if (other->is_moderator) {
        connection_notify(couch->connection, "That player is a moderator.");
        return;
    }
    Person person = seating_person(lobby->seating, other, slot);
    if (player_id_is_same(person.id, couch->id)) {
        connection_notify(couch->connection, "That player has your own key, so you would go too.");
        return;
    }
    seating_report_order(lobby->seating, couch, "kick", &person);
    discipline_kick_from_room(lobby->seating, &person, "You were removed from the room.", now, now);
}

static void hand_over(Lobby *lobby, const Couch *couch, int32_t slot) {
    Couch *heir = other_couch_at(lobby, couch, slot);
    if (!heir || !lobby->seating->config->has_lobby) return;
    if (!lobby_is_known_to(heir)) {
        connection_notify(couch->connection, "That player's game is too old to own a room.");
        return;
    }
    Person person = seating_person(lobby->seating, heir, slot);
    seating_report_order(lobby->seating, couch, "hand_over", &person);
    lobby_hand_over(lobby, heir);
}

static void take_order(Lobby *lobby, Couch *couch, const Message *message, Micros now) {
    switch (message->order) {
    case ORDER_START:
    case ORDER_RESTART:
    case ORDER_TO_LOBBY:
        if (permission_check(couch, PERMISSION_MANAGE, now))
            order_match(lobby, couch, message->order);
        break;
    case ORDER_KICK:
        if (permission_check(couch, PERMISSION_KICK, now)) kick(lobby, couch, message->slot, now);
        break;
    case ORDER_HAND_OVER:
        if (permission_check(couch, PERMISSION_HAND_OVER, now))
            hand_over(lobby, couch, message->slot);
        break;
    case ORDER_NONE:
    case ORDER_COUNT: break;
    }
}

bool lobby_requests_receive(Lobby *lobby, Couch *couch, const Message *message, Micros now) {
    switch (message->type) {
    case MESSAGE_READY: set_ready(lobby, couch, message); break;
    case MESSAGE_CHANGE_ROOM: change_room(lobby, couch, &message->setup.settings, now); break;
    case MESSAGE_ORDER: take_order(lobby, couch, message, now); break;
    default: return false;
    }
    return true;
}

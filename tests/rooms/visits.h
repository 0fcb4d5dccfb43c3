/* visits.h: short ways to come to a rig's rooms, and to act there. */
#pragma once

#include "base/text.h"
#include "game/modes/modes.h"
#include "netcode/by_hand.h"
#include "support/check.h"

/* Long enough for a request to be answered, and for a new stage to be shown. */
#define A_MOMENT SECOND

static inline GuestConfig visitor(const char *name, RoomPurpose purpose, const char *code) {
    GuestConfig config = guest_default_config();
    config.link = link_of(40, 0, 0);
    config.client.room.purpose = purpose;
    text_copy(config.client.room.code, sizeof config.client.room.code, code);
    text_copy(config.client.names[0], PLAYER_NAME_SIZE, name);
    return config;
}

static inline Guest *visit(Rig *rig, const char *name, RoomPurpose purpose, const char *code) {
    GuestConfig config = visitor(name, purpose, code);
    Guest *guest = rig_join(rig, &config);
    rig_run(rig, A_MOMENT / 4);
    return guest;
}

static inline const char *code_of(const Guest *guest) {
    return client_room(guest->client)->info.code;
}

static inline const MatchStatus *status_of(const Guest *guest) {
    return &guest->scene->board->status;
}

/* The card of `whom` as `viewer` sees it. */
static inline const PlayerCard *card_of(const Guest *viewer, const Guest *whom) {
    return &viewer->scene->board->players[guest_slot(whom)];
}

static inline RoomSettings settings_of(const Guest *guest) {
    return client_room(guest->client)->settings;
}

static inline void change(Rig *rig, const Guest *guest, RoomSettings settings) {
    client_change_room(guest->client, &settings);
    rig_run(rig, A_MOMENT);
}

static inline void order(Rig *rig, const Guest *guest, RoomOrder what, int32_t slot) {
    client_order(guest->client, what, slot);
    rig_run(rig, A_MOMENT);
}

static inline void get_ready(Rig *rig, const Guest *guest) {
    client_set_ready(guest->client, 0, true);
    rig_run(rig, A_MOMENT);
}

static inline void assert_never_dropped(const Guest *guest) {
    assert_int_equal(client_state(guest->client), CLIENT_PLAYING);
    assert_int_equal(client_stats(guest->client)->reconnects, 0);
}

static inline void assert_refused(const Guest *guest, Goodbye reason, const char *words) {
    assert_int_equal(client_state(guest->client), CLIENT_CLOSED);
    assert_contains(client_failure(guest->client)->sentence, words);
    assert_int_equal(client_failure(guest->client)->reason, reason);
}

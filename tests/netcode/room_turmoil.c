#include "netcode/room_turmoil.h"

#include "base/text.h"
#include "game/modes/modes.h"
#include "netcode/audit.h"
#include "netcode/ledger.h"
#include "netcode/random_links.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define ROUND (120 * SECOND)
#define MAX_OUTAGE (12 * SECOND)
#define GRACE_S 25

/* Until those who vanished have lost their seats, and the rooms that they left empty have closed.
 */
#define CALM ((2 * GRACE_S + 12) * SECOND)

enum { MAX_GUESTS = 8, MAX_ROOMS = 3 };

typedef struct {
    Audit *audit; /* NULL for a free place */
    char code[ROOM_CODE_SIZE];
    Ledger ledger;
    int32_t owner; /* a slot */
    bool kick_was_ordered;
} Watched;

typedef struct {
    Rig *rig;
    Rng rng;
    Watched rooms[1 + MAX_ROOMS];
    Micros outage_ends[MAX_GUESTS]; /* 0 when the link is up */
    bool was_kicked[MAX_GUESTS];
    uint32_t serial;
    uint64_t snapshots, events[HOST_STALLED + 1];
} Storm;

static int32_t pick(Storm *storm, int32_t low, int32_t high) {
    return rng_between(&storm->rng, low, high);
}

/* Points the rig at one room, as the audit and the ledger know only of `host` and `audit`. Returns
 * NULL if there is no such room. */
static Watched *turn_to(Storm *storm, const char *code) {
    for (Watched *room = storm->rooms; room <= storm->rooms + MAX_ROOMS; room++) {
        if (!room->audit || strcmp(room->code, code) != 0) continue;
        storm->rig->host = rooms_find(storm->rig->rooms, code);
        storm->rig->audit = room->audit;
        return room;
    }
    return NULL;
}

static const char *code_of(const Guest *guest) {
    return client_room(guest->client)->info.code;
}

static void after_update(Rig *rig) {
    Storm *storm = rig->context;
    for (Watched *room = storm->rooms; room <= storm->rooms + MAX_ROOMS; room++) {
        if (!room->audit) continue;
        turn_to(storm, room->code);
        audit_host(rig);
        ledger_check_scores(&room->ledger, rig);
    }
}

static void watch_room(Storm *storm, const char *code) {
    Watched *room = storm->rooms;
    while (room->audit && room < storm->rooms + MAX_ROOMS) room++;
    rig_insist(storm->rig, !room->audit, "there are more rooms than the limit");
    audit_attach(storm->rig);
    storm->rig->after_host_update = after_update;
    *room = (Watched){.audit = storm->rig->audit, .owner = NO_SLOT};
    text_copy(room->code, sizeof room->code, code);
}

/* The rig must have been turned to the room. */
static void stop_watching(Storm *storm, Watched *room) {
    storm->snapshots += audit_detach(storm->rig);
    storm->rig->after_host_update = after_update;
    room->audit = NULL;
}

static void note_kick(Storm *storm, Watched *room, const HostEvent *event) {
    room->kick_was_ordered = false;
    room->ledger.may_leave[event->slot] = true;
    for (int32_t i = 0; i < storm->rig->guest_count; i++)
        storm->was_kicked[i] |= ip_equal(storm->rig->guests[i].config.ip, event->address.ip);
}

static void on_event(void *context, const HostEvent *event) {
    Storm *storm = context;
    if (!storm->rig) return;
    storm->events[event->kind]++;
    if (event->kind == HOST_ROOM_MADE) watch_room(storm, event->room);
    Watched *room = turn_to(storm, event->room);
    rig_insist(storm->rig, room, "an event is of no room");
    if (event->kind == HOST_NEW_OWNER) room->owner = event->slot;
    if (event->kind == HOST_ORDER) {
        rig_insist(storm->rig, event->slot == room->owner, "a guest's order was obeyed");
        room->kick_was_ordered = strcmp(event->text, "kick") == 0;
    }
    if (event->kind == HOST_LEFT && room->kick_was_ordered) note_kick(storm, room, event);
    ledger_note(&room->ledger, storm->rig, event);
    if (event->kind == HOST_ROOM_CLOSED) stop_watching(storm, room);
}

static void watch_frame(Rig *rig, Guest *guest, const Scene *scene) {
    if (turn_to(rig->context, code_of(guest))) audit_frame(rig, guest, scene);
    if (guest->last_chat[0] == '@')
        rig_insist(rig, strcmp(guest->last_chat + 1, code_of(guest)) == 0,
                   "a line of chat reached another room");
}

static void arrive(Storm *storm) {
    GuestConfig config = guest_default_config();
    config.kind = GUEST_FIGHTS;
    config.link = random_link(&storm->rng);
    config.watcher = watch_frame;
    const Watched *room = &storm->rooms[pick(storm, 0, MAX_ROOMS)];
    RoomRequest *request = &config.client.room;
    if (pick(storm, 0, 9) == 0)
        request->purpose = (RoomPurpose)pick(storm, ROOM_MAKE, ROOM_LIST);
    else if (room->audit)
        text_copy(request->code, sizeof request->code, room->code);
    else
        request->purpose = ROOM_MAKE;
    snprintf(config.client.names[0], PLAYER_NAME_SIZE, "Guest %" PRIu32, ++storm->serial);
    ptrdiff_t index = rig_add_guest(storm->rig, &config) - storm->rig->guests;
    storm->outage_ends[index] = 0;
    storm->was_kicked[index] = false;
    random_narrow_link(&storm->rng, &storm->rig->guests[index]);
}

/* By the address, as the client may not have heard where it has a seat. */
static void excuse(Storm *storm, const Guest *guest) {
    for (Watched *room = storm->rooms; room <= storm->rooms + MAX_ROOMS; room++) {
        if (!room->audit) continue;
        turn_to(storm, room->code);
        HostPlayer player;
        for (int32_t slot = 0; slot < MATCH_SLOTS; slot++)
            if (host_player(storm->rig->host, slot, &player) &&
                ip_equal(player.address.ip, guest->config.ip))
                room->ledger.may_leave[slot] = true;
    }
}

static void depart(Storm *storm, Guest *guest) {
    excuse(storm, guest);
    if (pick(storm, 0, 1)) {
        guest_leave(guest);
        rig_run(storm->rig, SECOND);
        excuse(storm, guest);
    }
    guest_remove(guest);
}

static void change_room(Storm *storm, const Guest *guest) {
    const RoomView *room = client_room(guest->client);
    RoomSettings settings = room->settings;
    settings.mode = (Mode)pick(storm, 0, MODE_COUNT - 1);
    settings.teams = pick(storm, 0, 2) == 0;
    settings.time_limit_s = pick(storm, 5, 30);
    settings.score_limit = pick(storm, 1, 3);
    settings.bots = pick(storm, 0, 4);
    settings.listed = pick(storm, 0, 1);
    room_settings_toggle_map(&settings, pick(storm, 0, room->map_count - 1));
    client_change_room(guest->client, &settings);
}

static void trouble(Storm *storm, Guest *guest) {
    char line[ROOM_CODE_SIZE + 1];
    snprintf(line, sizeof line, "@%s", code_of(guest));
    int32_t dice = pick(storm, 0, 23);
    if (dice < 2) {
        depart(storm, guest);
    } else if (dice < 4) {
        guest_set_link(guest, (LinkFaults){.down = true});
        storm->outage_ends[guest - storm->rig->guests] =
            storm->rig->now + pick(storm, 1, (int32_t)MAX_OUTAGE);
    } else if (dice < 8) {
        client_say(guest->client, 0, line);
    } else if (dice < 12) {
        change_room(storm, guest);
    } else if (dice < 18) {
        RoomOrder order = (RoomOrder)pick(storm, ORDER_START, ORDER_COUNT - 1);
        client_order(guest->client, order, pick(storm, NO_SLOT, 2));
    } else {
        client_set_ready(guest->client, 0, dice > 18);
    }
}

static void heal_and_sweep(Storm *storm) {
    Rig *rig = storm->rig;
    for (int32_t i = 0; i < rig->guest_count; i++) {
        Guest *guest = &rig->guests[i];
        if (!guest->client) continue;
        if (storm->was_kicked[i] || client_state(guest->client) == CLIENT_CLOSED) {
            rig_insist(rig, storm->was_kicked[i] || !guest->scene,
                       client_failure(guest->client)->sentence);
            depart(storm, guest);
        } else if (storm->outage_ends[i] != 0 && rig->now >= storm->outage_ends[i]) {
            storm->outage_ends[i] = 0;
            guest_set_link(guest, random_link(&storm->rng));
        }
    }
}

static bool is_settled(Storm *storm, const Guest *guest) {
    HostPlayer player;
    return client_state(guest->client) == CLIENT_PLAYING && !guest->config.link.down &&
           turn_to(storm, code_of(guest)) &&
           host_player(storm->rig->host, guest_slot(guest), &player) && !player.card.away;
}

static void blow(Storm *storm) {
    Rig *rig = storm->rig;
    for (Micros end = rig->now + ROUND; rig->now < end;) {
        rig_run(rig, pick(storm, 1, SECOND));
        heal_and_sweep(storm);
        Guest *guest = &rig->guests[pick(storm, 0, MAX_GUESTS - 1)];
        if (pick(storm, 0, 59) == 0)
            rig->host_frozen_until = rig->now + pick(storm, 1, 2 * SECOND);
        else if (pick(storm, 0, 59) == 0)
            rig_reconfigure(rig, &rig->config.host);
        else if (!guest->client && pick(storm, 0, 2) == 0)
            arrive(storm);
        else if (guest->client && is_settled(storm, guest))
            trouble(storm, guest);
    }
}

static void check_room(Storm *storm, const Watched *room) {
    Rig *rig = storm->rig;
    turn_to(storm, room->code);
    HostConfig config = host_config(rig->host);
    int32_t people = 0, managers = 0;
    for (const Guest *guest = rig->guests; guest < rig->guests + rig->guest_count; guest++) {
        if (!guest->client || strcmp(code_of(guest), room->code) != 0) continue;
        ledger_check_view(rig, guest);
        const RoomView *view = client_room(guest->client);
        rig_insist(rig,
                   view->settings.mode == config.rules.mode && view->settings.bots == config.bots &&
                       view->settings.rotation_size == config.rotation_size,
                   "a client's settings differ from its room's");
        people++;
        managers += view->may_manage;
    }
    ServerInfo info = host_info(rig->host);
    rig_insist(rig, info.players + info.spectators == people, "a seat is held by nobody");
    rig_insist(rig, managers == config.has_lobby, "a room is empty, or has not one owner");
}

static void set_all_paused(Storm *storm, bool paused) {
    Host *hosts[1 + ROOMS_MAX];
    int32_t count = rooms_all(storm->rig->rooms, hosts);
    for (int32_t i = 0; i < count; i++) host_set_paused(hosts[i], paused);
}

static void calm(Storm *storm) {
    Rig *rig = storm->rig;
    for (int32_t i = 0; i < rig->guest_count; i++) {
        storm->outage_ends[i] = 0;
        if (rig->guests[i].client) guest_set_link(&rig->guests[i], link_of(40, 5, 0));
    }
    rig_run(rig, 5 * SECOND);
    heal_and_sweep(storm);
    rig_run(rig, CALM);
    heal_and_sweep(storm);
    set_all_paused(storm, true);
    rig_run(rig, 2 * SECOND);
    for (const Watched *room = storm->rooms; room <= storm->rooms + MAX_ROOMS; room++)
        if (room->audit) check_room(storm, room);
    set_all_paused(storm, false);
}

void room_turmoil_run(uint64_t seed, int32_t minutes) {
    static Storm storm;
    storm.rng = (Rng){rng_mix(seed)};
    RigConfig config = rig_default_config();
    config.hooks.context = &storm;
    config.hooks.on_event = on_event;
    config.maps[1] = "slimes";
    config.seed = seed;
    config.host.max_rooms = MAX_ROOMS;
    config.host.reconnect_grace_s = GRACE_S;
    config.host.rules.countdown_s = config.host.rules.result_s = 2;
    config.host.first_tick = UINT32_MAX - 2000;
    Rig *rig = storm.rig = rig_create(&config);
    rig->context = &storm;
    watch_room(&storm, "");
    while (rig->now < 60 * SECOND * minutes) {
        blow(&storm);
        calm(&storm);
    }

    for (Watched *room = storm.rooms; room <= storm.rooms + MAX_ROOMS; room++)
        if (room->audit) stop_watching(&storm, turn_to(&storm, room->code));
    const uint64_t *events = storm.events;
    printf("seed %" PRIu64 ", %" PRId64 " minutes: %" PRIu64 " snapshots checked, %" PRIu64
           " rooms, %" PRIu64 " joins, %" PRIu64 " reconnects, %" PRIu64 " owners, %" PRIu64
           " orders\n",
           seed, rig->now / (60 * SECOND), storm.snapshots, events[HOST_ROOM_MADE],
           events[HOST_JOINED], events[HOST_RESUMED], events[HOST_NEW_OWNER], events[HOST_ORDER]);
    rig_insist(rig, storm.snapshots > 0 && events[HOST_RESUMED] > 0 && events[HOST_ORDER] > 0,
               "too little happened to judge by");
    rig_destroy(rig);
}

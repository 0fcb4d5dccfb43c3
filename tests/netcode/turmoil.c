/* turmoil: the whole system on the virtual clock, with everything going wrong at random.
 *
 * It aborts, with its seed and the time, when a snapshot differs from the server's world, a seat
 * or score is lost, or a download starts over or floods the uplink. The same seed gives the same
 * run. */
#include "base/deflate/deflate.h"
#include "base/options/options.h"
#include "game/modes/modes.h"
#include "netcode/audit.h"
#include "netcode/big_maps.h"
#include "netcode/download_watch.h"
#include "netcode/ledger.h"
#include "netcode/random_links.h"
#include "netcode/room_turmoil.h"

#include <inttypes.h>

#define ROUND (90 * SECOND)
#define MAX_OUTAGE (12 * SECOND)

/* Until those who vanished have lost their seats, and the others have heard of it. */
#define CALM (45 * SECOND)

enum { MAX_GUESTS = 6 };

typedef struct {
    Rig *rig;
    Rng rng;
    Ledger ledger;
    Micros outage_ends[MAX_GUESTS]; /* 0 when the link is up */
    bool was_kicked[MAX_GUESTS];
    DownloadWatch watches[MAX_GUESTS];
    uint32_t serial;
} Turmoil;

static int32_t pick(Turmoil *turmoil, int32_t low, int32_t high) {
    return rng_between(&turmoil->rng, low, high);
}

/* It takes a narrow link many seconds. */
static char *some_big_map(Turmoil *turmoil) {
    return noisy_map(rng_next(&turmoil->rng), 256, pick(turmoil, 128, 384));
}

static void arrive(Turmoil *turmoil) {
    GuestConfig config = guest_default_config();
    config.kind = pick(turmoil, 0, 3) ? GUEST_FIGHTS : GUEST_WANDERS;
    config.link = random_link(&turmoil->rng);
    config.clock_drift = pick(turmoil, -5, 5) / 1000.0;
    config.frame_length = pick(turmoil, 0, 1) ? 0 : SECOND / pick(turmoil, 25, 75);
    config.watcher = audit_frame;
    config.client.input_delay = pick(turmoil, 0, INPUT_DELAY_CHOICE_COUNT - 1);
    config.client.seat_count = pick(turmoil, 0, 4) ? 1 : 2;
    config.client.rules_version += pick(turmoil, 0, 9) == 0;
    if (pick(turmoil, 0, 1)) config.client.inflate = NULL;
    snprintf(config.client.names[0], PLAYER_NAME_SIZE, "Guest %" PRIu32, ++turmoil->serial);
    ptrdiff_t index = rig_add_guest(turmoil->rig, &config) - turmoil->rig->guests;
    turmoil->outage_ends[index] = 0;
    turmoil->was_kicked[index] = false;
    turmoil->watches[index] = (DownloadWatch){0};
    random_narrow_link(&turmoil->rng, &turmoil->rig->guests[index]);
}

/* By the address, as the client may not yet have heard of all its seats. */
static void excuse(Turmoil *turmoil, const Guest *guest) {
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        HostPlayer player;
        if (host_player(turmoil->rig->host, slot, &player) &&
            ip_equal(player.address.ip, guest->config.ip))
            turmoil->ledger.may_leave[slot] = true;
    }
}

static void depart(Turmoil *turmoil, Guest *guest) {
    excuse(turmoil, guest);
    if (pick(turmoil, 0, 1)) {
        guest_leave(guest);
        rig_run(turmoil->rig, SECOND);
        excuse(turmoil, guest);
    }
    guest_remove(guest);
}

static void kick(Turmoil *turmoil, Guest *guest) {
    excuse(turmoil, guest);
    turmoil->was_kicked[guest - turmoil->rig->guests] = true;
    host_kick(turmoil->rig->host, guest_slot(guest), GOODBYE_KICKED, "Out.");
}

static void cut_off(Turmoil *turmoil, Guest *guest) {
    guest_set_link(guest, (LinkFaults){.down = true});
    turmoil->outage_ends[guest - turmoil->rig->guests] =
        turmoil->rig->now + pick(turmoil, 1, (int32_t)MAX_OUTAGE);
}

static void move_house(Turmoil *turmoil, Guest *guest) {
    uint32_t serial = ++turmoil->serial;
    guest->config.ip = IPV4(11, 0, (uint8_t)(serial >> 8), (uint8_t)serial);
    simulated_change_address(guest->link, guest->config.ip);
    rig_run(turmoil->rig, 4 * SECOND);
}

static void change_seats(Turmoil *turmoil, Guest *guest) {
    int32_t slot = guest->scene->own_slots[1];
    if (slot != NO_SLOT) {
        turmoil->ledger.may_leave[slot] = true;
        client_remove_seat(guest->client, 1);
    } else if (!client_seat_in_use(guest->client, 1)) {
        client_add_seat(guest->client, "Friend");
    }
    rig_run(turmoil->rig, 3 * SECOND);
}

static void trouble_guest(Turmoil *turmoil, Guest *guest) {
    switch (pick(turmoil, 0, 14)) {
    case 0: depart(turmoil, guest); break;
    case 1: kick(turmoil, guest); break;
    case 2:
    case 3: cut_off(turmoil, guest); break;
    case 4: move_house(turmoil, guest); break;
    case 5: guest->frozen_until = turmoil->rig->now + pick(turmoil, 1, 4 * SECOND); break;
    case 6: change_seats(turmoil, guest); break;
    case 7: client_say(guest->client, 0, "Hello"); break;
    case 8: client_vote(guest->client, 0, pick(turmoil, NO_VOTE, 2)); break;
    case 9:
        turmoil->watches[guest - turmoil->rig->guests].may_spectate = true;
        client_set_spectating(guest->client, 0, pick(turmoil, 0, 2) == 0);
        break;
    case 10: client_choose_team(guest->client, 0, (Team)pick(turmoil, TEAM_RED, TEAM_BLUE)); break;
    case 11: random_narrow_link(&turmoil->rng, guest); break;
    default: guest_set_link(guest, random_link(&turmoil->rng));
    }
}

static void change_rules(Turmoil *turmoil) {
    static const int32_t SNAPSHOT_RATES[] = {30, 30, 60, 20};
    HostConfig config = turmoil->rig->config.host;
    config.rules.mode = (Mode)pick(turmoil, 0, MODE_COUNT - 1);
    config.rules.teams = pick(turmoil, 0, 2) == 0;
    config.rules.time_limit_s = pick(turmoil, 10, 90);
    config.bots = pick(turmoil, 0, 6);
    config.snapshot_rate = SNAPSHOT_RATES[pick(turmoil, 0, 3)];
    config.tuning = pick(turmoil, 0, 5) ? tuning_default() : tuning_classic();
    rig_reconfigure(turmoil->rig, &config);
}

static void change_to_big_map(Turmoil *turmoil) {
    Rig *rig = turmoil->rig;
    char *map = some_big_map(turmoil);
    Stage stage = rig_load_map(map, &rig->config.host.tuning);
    rig_insist(rig, host_restart(rig->host, &stage, &(Error){0}), "no restart");
    stage_free(&stage);
    free(map);
}

static void restart_often(Turmoil *turmoil) {
    Rig *rig = turmoil->rig;
    for (int32_t left = pick(turmoil, 0, 1) ? 1 : 200; left > 0; left--) {
        rig_insist(rig, host_restart(rig->host, NULL, &(Error){0}), "no restart");
        rig_run(rig, 20 * MILLISECOND);
    }
}

static void trouble_host(Turmoil *turmoil) {
    Rig *rig = turmoil->rig;
    switch (pick(turmoil, 0, 5)) {
    case 0: rig->host_frozen_until = rig->now + pick(turmoil, 1, 2 * SECOND); break;
    case 1: restart_often(turmoil); break;
    case 2:
    case 3: change_to_big_map(turmoil); break;
    default: change_rules(turmoil);
    }
}

static void heal_and_sweep(Turmoil *turmoil) {
    Rig *rig = turmoil->rig;
    for (int32_t i = 0; i < rig->guest_count; i++) {
        Guest *guest = &rig->guests[i];
        if (!guest->client) continue;
        if (turmoil->was_kicked[i] || client_state(guest->client) == CLIENT_CLOSED) {
            rig_insist(rig, turmoil->was_kicked[i] || !guest->scene,
                       client_failure(guest->client)->sentence);
            depart(turmoil, guest);
        } else if (turmoil->outage_ends[i] != 0 && rig->now >= turmoil->outage_ends[i]) {
            turmoil->outage_ends[i] = 0;
            guest_set_link(guest, random_link(&turmoil->rng));
        }
    }
}

static bool is_settled(const Turmoil *turmoil, const Guest *guest) {
    HostPlayer player;
    return client_state(guest->client) == CLIENT_PLAYING && !guest->config.link.down &&
           host_player(turmoil->rig->host, guest_slot(guest), &player) && !player.card.away &&
           ip_equal(player.address.ip, guest->config.ip);
}

static bool is_downloading(const Turmoil *turmoil, const Guest *guest) {
    return client_state(guest->client) == CLIENT_DOWNLOADING && !guest->config.link.down &&
           client_download_share(guest->client) > 0.2F &&
           !turmoil->was_kicked[guest - turmoil->rig->guests];
}

static void storm(Turmoil *turmoil) {
    Rig *rig = turmoil->rig;
    for (Micros end = rig->now + ROUND; rig->now < end;) {
        rig_run(rig, pick(turmoil, 1, SECOND));
        heal_and_sweep(turmoil);
        Guest *guest = &rig->guests[pick(turmoil, 0, MAX_GUESTS - 1)];
        if (pick(turmoil, 0, 29) == 0)
            trouble_host(turmoil);
        else if (!guest->client && pick(turmoil, 0, 7) == 0)
            arrive(turmoil);
        else if (guest->client && is_settled(turmoil, guest) && pick(turmoil, 0, 2) == 0)
            trouble_guest(turmoil, guest);
        else if (guest->client && is_downloading(turmoil, guest) && pick(turmoil, 0, 3) == 0)
            cut_off(turmoil, guest);
    }
}

static void calm(Turmoil *turmoil) {
    Rig *rig = turmoil->rig;
    heal_and_sweep(turmoil);
    for (int32_t i = 0; i < rig->guest_count; i++) {
        turmoil->outage_ends[i] = 0;
        if (rig->guests[i].client) guest_set_link(&rig->guests[i], link_of(40, 5, 0));
    }
    rig_run(rig, CALM);
    heal_and_sweep(turmoil);
    host_set_paused(rig->host, true);
    rig_run(rig, 2 * SECOND);

    int32_t seats = 0;
    for (const Guest *guest = rig->guests; guest < rig->guests + rig->guest_count; guest++) {
        if (!guest->client) continue;
        ledger_check_view(rig, guest);
        for (int seat = 0; seat < MAX_SEATS; seat++)
            seats += client_seat_in_use(guest->client, seat);
    }
    ServerInfo info = host_info(rig->host);
    rig_insist(rig, info.players + info.spectators == seats, "a seat is held by nobody");
    host_set_paused(rig->host, false);

    char *map = some_big_map(turmoil);
    download_watch_rush(rig, map, random_bottleneck(&turmoil->rng, 512));
    free(map);
}

static void on_event(void *context, const HostEvent *event) {
    Turmoil *turmoil = context;
    if (turmoil->rig) ledger_note(&turmoil->ledger, turmoil->rig, event);
}

static void after_host_update(Rig *rig) {
    audit_host(rig);
    Turmoil *turmoil = rig->context;
    ledger_check_scores(&turmoil->ledger, rig);
    for (int32_t i = 0; i < rig->guest_count; i++)
        if (rig->guests[i].client) download_watch_check(&turmoil->watches[i], rig, &rig->guests[i]);
}

static RigConfig config_for(Turmoil *turmoil, uint64_t seed) {
    RigConfig config = {
        .host = host_default_config(),
        .hooks = {.context = turmoil, .on_event = on_event, .deflate = deflate_slice},
        .maps = {"ring", "springs", "slimes", "hill"},
        .encrypted = true,
        .seed = seed,
    };
    config.host.max_players = config.host.max_spectators = 32;
    config.host.rules.warmup_s = config.host.rules.result_s = 3;
    config.host.rules.time_limit_s = 40;
    config.host.rules.idle_s = 10;
    config.host.first_tick = UINT32_MAX - 5000;
    return config;
}

typedef struct {
    int64_t seed;
    int32_t minutes;
    bool rooms;
} Flags;

static const Option OPTIONS[] = {
    {"seed", OPTION_INT, OPTION_FIELD(Flags, seed), .max = INT64_MAX, .help = "Decides the run."},
    {"minutes", OPTION_INT, OPTION_FIELD(Flags, minutes), .min = 1, .max = INT32_MAX,
     .help = "How long it lasts on the virtual clock."},
    {"rooms", OPTION_BOOL, OPTION_FIELD(Flags, rooms), .help = "Run a server with rooms."},
};

static const OptionTable TABLE = {
    "turmoil", "Runs a server and its clients through random trouble.", OPTION_ROWS(OPTIONS)};

int main(int argc, char **argv) {
    Flags flags = {.seed = 1, .minutes = 10};
    int exit_code;
    if (!options_parse(&TABLE, &flags, argc, argv, &exit_code)) return exit_code;
    if (flags.rooms) {
        room_turmoil_run((uint64_t)flags.seed, flags.minutes);
        return 0;
    }

    static Turmoil turmoil;
    turmoil.rng = (Rng){rng_mix((uint64_t)flags.seed)};
    RigConfig config = config_for(&turmoil, (uint64_t)flags.seed);
    Rig *rig = turmoil.rig = rig_create(&config);
    audit_attach(rig);
    rig->context = &turmoil;
    rig->after_host_update = after_host_update;
    while (rig->now < 60 * SECOND * flags.minutes) {
        storm(&turmoil);
        calm(&turmoil);
    }

    const uint64_t *events = turmoil.ledger.events;
    uint64_t snapshots = audit_detach(rig);
    printf("seed %" PRId64 ", %" PRId64 " minutes: %" PRIu64 " snapshots checked, %" PRIu64
           " joins, %" PRIu64 " reconnects, %" PRIu64 " matches, %" PRIu64 " stalls, %" PRIu64
           " ring-outs\n",
           flags.seed, rig->now / (60 * SECOND), snapshots, events[HOST_JOINED],
           events[HOST_RESUMED], events[HOST_MATCH_BEGAN], events[HOST_STALLED],
           events[HOST_RING_OUT]);
    rig_insist(rig, snapshots > 0 && events[HOST_RESUMED] > 0, "too little happened to judge by");
    rig_destroy(rig);
    return 0;
}

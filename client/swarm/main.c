/* ringout-swarm: real clients without a window, to load a server and to measure the netcode. */
#include "base/options/options.h"
#include "base/os/os.h"
#include "base/os/os_net.h"
#include "base/text.h"
#include "net/secret.h"
#include "net/secure/player_secret.h"
#include "net/udp/lookup.h"
#include "swarm/drone.h"
#include "swarm/report.h"

#include <stdlib.h>

#define JOIN_LIMIT (60 * SECOND)
#define GOODBYE_TIME (100 * MILLISECOND)

/* This is not a multiple of a tick, so that the players do not all send at the same instant. */
#define JOIN_SPACING (3 * MILLISECOND + 700)

typedef struct {
    char server[ENDPOINT_TEXT_SIZE];
    int32_t players, rooms, seconds;
    char name[PLAYER_NAME_SIZE - 8];
    char password[PASSWORD_SIZE], key_file[PATH_SIZE];
    BehaviourKind behaviour;
    InputDelayChoice input_delay;
    double rtt_ms, jitter_ms, loss_percent;
    int64_t seed;
    bool spectate, predict_others, json;
} Flags;

static const char *const BEHAVIOURS[] = {"wander", "fight", NULL};

static const Option OPTIONS[] = {
    {"server", OPTION_TEXT, OPTION_FIELD(Flags, server), .value_name = "HOST[:PORT][/CODE]",
     .positional = true, .required = true, .help = "The server to join, or one of its rooms."},
    {"players", OPTION_INT, OPTION_FIELD(Flags, players), .min = 1, .max = TRANSPORT_MAX_PEERS,
     .help = "How many join, each with a socket of its own."},
    {"rooms", OPTION_INT, OPTION_FIELD(Flags, rooms), .max = TRANSPORT_MAX_PEERS,
     .help = "Make this many rooms, and spread the players over them."},
    {"seconds", OPTION_SECONDS, OPTION_FIELD(Flags, seconds), .min = 1, .max = INT32_MAX,
     .help = "How long they play once all are in. SIGINT or SIGTERM ends it early."},
    {"name", OPTION_TEXT, OPTION_FIELD(Flags, name), .help = "Their name, before a number."},
    {"password", OPTION_TEXT, OPTION_FIELD(Flags, password), .secret = true,
     .help = "The server's password."},
    {"key-file", OPTION_TEXT, OPTION_FIELD(Flags, key_file), .value_name = "FILE",
     .default_text = "new players each time",
     .help = "Keeps the players' secret, so that a server knows them again. It is made if it is "
             "missing."},
    {"behaviour", OPTION_CHOICE, OPTION_FIELD(Flags, behaviour), .choices = BEHAVIOURS,
     .help = "wander runs, turns and jumps at random; fight chases, dashes and jumps."},
    {"spectate", OPTION_BOOL, OPTION_FIELD(Flags, spectate), .help = "Join as spectators."},
    {"rtt", OPTION_NUMBER, OPTION_FIELD(Flags, rtt_ms), .max = 5000, .value_name = "MS",
     .help = "Add this much round trip."},
    {"jitter", OPTION_NUMBER, OPTION_FIELD(Flags, jitter_ms), .max = 2500, .value_name = "MS",
     .help = "Vary the delay by up to this much either side, each way."},
    {"loss", OPTION_NUMBER, OPTION_FIELD(Flags, loss_percent), .max = 100, .value_name = "PERCENT",
     .help = "Lose this share of the datagrams, each way."},
    {"input-delay", OPTION_CHOICE, OPTION_FIELD(Flags, input_delay), .choices = INPUT_DELAY_CHOICES,
     .help = "Predict this many ticks less far. auto chooses from the link."},
    {"predict-others", OPTION_BOOL, OPTION_FIELD(Flags, predict_others),
     .help = "Predict nearby bodies. Turn it off to measure what that is worth."},
    {"seed", OPTION_INT, OPTION_FIELD(Flags, seed), .max = INT64_MAX,
     .help = "Seeds their moves and the link's faults."},
    {"json", OPTION_BOOL, OPTION_FIELD(Flags, json), .help = "Print the figures as JSON."},
};

static const OptionTable TABLE = {
    "ringout-swarm", "Joins a server with headless players, and reports how the game felt.",
    OPTION_ROWS(OPTIONS),
    .epilogue = "Exits with 1 unless all were in the game throughout. It keeps no record of "
                "servers' keys."};

typedef struct {
    const Flags *flags;
    NetAddress server;
    const char *code;
    PlayerSecret secret; /* from which each player's is derived */
    Drone *drones;
    int32_t started;
} Swarm;

/* With --rooms, the first players each make one, and the others take turns to join them. */
static const Client *maker_for(const Swarm *swarm, int32_t index) {
    int32_t rooms = swarm->flags->rooms;
    return rooms > 0 && index >= rooms ? swarm->drones[index % rooms].client : NULL;
}

static bool knows_where_to_go(const Swarm *swarm, int32_t index) {
    const Client *maker = maker_for(swarm, index);
    return !maker || client_room(maker)->is_known || client_state(maker) == CLIENT_CLOSED;
}

/* If a maker was refused, its followers ask for a room themselves, and so report the same cause. */
static RoomRequest room_for(const Swarm *swarm, int32_t index) {
    const Client *maker = maker_for(swarm, index);
    const char *code = maker ? client_room(maker)->info.code : swarm->code;
    RoomRequest request = {.purpose = swarm->flags->rooms > 0 && !*code ? ROOM_MAKE : ROOM_JOIN};
    text_copy(request.code, sizeof request.code, code);
    return request;
}

static bool start_drone(Swarm *swarm, Micros now, Error *error) {
    const Flags *flags = swarm->flags;
    int32_t index = swarm->started++;
    ClientConfig config = client_default_config();
    config.server = swarm->server;
    config.room = room_for(swarm, index);
    config.secret = player_secret_numbered(&swarm->secret, (uint16_t)index);
    config.spectate = flags->spectate;
    config.input_delay = flags->input_delay;
    config.predict_others = flags->predict_others;
    snprintf(config.names[0], sizeof config.names[0], "%s %hu", flags->name, (uint16_t)(index + 1));
    text_copy(config.password, sizeof config.password, flags->password);

    LinkFaults faults = {.delay = (Micros)(flags->rtt_ms * MILLISECOND / 2),
                         .jitter = (Micros)(flags->jitter_ms * MILLISECOND),
                         .loss_percent = flags->loss_percent};
    bool impaired = faults.delay > 0 || faults.jitter > 0 || faults.loss_percent > 0;
    uint64_t seed = rng_mix((uint64_t)flags->seed) + (uint64_t)index;
    return drone_start(&swarm->drones[index], &config, impaired ? &faults : NULL, flags->behaviour,
                       rng_mix(seed), now, error);
}

/* Serves every drone that is due, then sleeps until the next one is, or until `wake_by`. */
static void serve(Swarm *swarm, Micros wake_by) {
    for (int32_t i = 0; i < swarm->started; i++) {
        Micros due = drone_update(&swarm->drones[i], os_now());
        if (due < wake_by) wake_by = due;
    }
    os_sleep_until(wake_by);
}

typedef struct {
    int32_t joined, closed;
} Roll;

static Roll call_roll(const Swarm *swarm) {
    Roll roll = {0};
    for (int32_t i = 0; i < swarm->started; i++) {
        if (client_state(swarm->drones[i].client) == CLIENT_CLOSED)
            roll.closed++;
        else
            roll.joined += swarm->drones[i].joined_at != NEVER;
    }
    return roll;
}

static bool join(Swarm *swarm, Error *error) {
    Micros next_start = os_now(), deadline = next_start + JOIN_LIMIT;
    for (Roll roll = {0}; roll.joined + roll.closed < swarm->flags->players;
         roll = call_roll(swarm)) {
        Micros now = os_now();
        if (now >= deadline || os_stop_requested()) break;
        bool has_more = swarm->started < swarm->flags->players;
        if (has_more && now >= next_start) {
            if (knows_where_to_go(swarm, swarm->started) && !start_drone(swarm, now, error))
                return false;
            next_start = now + JOIN_SPACING;
        }
        serve(swarm, has_more ? next_start : deadline);
    }
    return true;
}

static void play(Swarm *swarm) {
    Micros end = os_now() + swarm->flags->seconds * SECOND;
    while (os_now() < end && !os_stop_requested() && call_roll(swarm).closed < swarm->started)
        serve(swarm, end);
}

static void leave(Swarm *swarm) {
    for (int32_t i = 0; i < swarm->started; i++) drone_leave(&swarm->drones[i]);
    Micros travel = (Micros)((swarm->flags->rtt_ms + swarm->flags->jitter_ms) * MILLISECOND);
    for (Micros end = os_now() + GOODBYE_TIME + travel; os_now() < end;) serve(swarm, end);
}

static int run(Swarm *swarm) {
    Error error;
    if (!join(swarm, &error)) {
        fprintf(stderr, "ringout-swarm: %s\n", error.text);
        return EXIT_FAILURE;
    }
    play(swarm);
    bool all_stayed = report_print(swarm->drones, swarm->started, swarm->flags->players,
                                   swarm->flags->json, os_now());
    leave(swarm);
    return all_stayed ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    Flags flags = {.players = 1, .seconds = 10, .name = "Swarm", .seed = 1, .predict_others = true};
    int exit_code;
    if (!options_parse(&TABLE, &flags, argc, argv, &exit_code)) return exit_code;

    Error error;
    Endpoint endpoint;
    Swarm swarm = {.flags = &flags};
    if (!endpoint_parse(&endpoint, flags.server, DEFAULT_PORT, &error))
        return options_refuse(&TABLE, error.text);
    if (flags.rooms > 0 && *endpoint.code)
        return options_refuse(&TABLE, "--rooms makes rooms, so the server cannot have a /CODE");
    if (flags.rooms > flags.players)
        return options_refuse(&TABLE,
                              "--rooms is more than --players, and each room needs a player");
    swarm.code = endpoint.code;
    secret_generate(&swarm.secret, sizeof swarm.secret);
    if ((*flags.key_file && !player_secret_load(&swarm.secret, flags.key_file, &error)) ||
        !endpoint_resolve(&endpoint, &swarm.server, &error)) {
        fprintf(stderr, "ringout-swarm: %s\n", error.text);
        return EXIT_FAILURE;
    }
    swarm.drones = calloc((size_t)flags.players, sizeof *swarm.drones);
    if (!swarm.drones) {
        fputs("ringout-swarm: there is no memory for the players\n", stderr);
        return EXIT_FAILURE;
    }
    os_catch_stop_signals();
    os_allow_many_sockets();
    exit_code = run(&swarm);
    for (int32_t i = 0; i < swarm.started; i++) drone_stop(&swarm.drones[i]);
    free(swarm.drones);
    return exit_code;
}

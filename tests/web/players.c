/* web-players: headless players that join a server on loopback as browsers do. */
#include "base/options/options.h"
#include "base/os/os.h"
#include "net/secure/secure.h"
#include "net/udp/udp.h"
#include "swarm/drone.h"
#include "web/browser.h"

#include <stdlib.h>

typedef enum { ROUTE_DATA_CHANNEL, ROUTE_WEBSOCKET, ROUTE_DESKTOP } Route;
static const char *const ROUTES[] = {"data-channel", "websocket", "desktop", NULL};

/* Newcomers are rationed, and a browser that is turned away falls back or tries again. */
#define JOIN_INTERVAL (25 * MILLISECOND)

enum { MAX_PLAYERS = 250 };

typedef struct {
    int32_t port, players, seconds;
    Route route;
    char user[32], from[ADDRESS_TEXT_SIZE], forwarded_for[128], password[PASSWORD_SIZE];
} Flags;

static const Option OPTIONS[] = {
    {"port", OPTION_INT, OPTION_FIELD(Flags, port), .min = 1, .max = UINT16_MAX, .positional = true,
     .required = true, .value_name = "PORT", .help = "The port of your server on 127.0.0.1."},
    {"route", OPTION_CHOICE, OPTION_FIELD(Flags, route), .choices = ROUTES,
     .help = "How they connect."},
    {"players", OPTION_INT, OPTION_FIELD(Flags, players), .min = 1, .max = MAX_PLAYERS,
     .help = "How many."},
    {"seconds", OPTION_SECONDS, OPTION_FIELD(Flags, seconds), .min = 1, .max = 900,
     .help = "How long they play. SIGINT or SIGTERM ends it early."},
    {"user", OPTION_TEXT, OPTION_FIELD(Flags, user), .help = "From dial.json, for STUN."},
    {"from", OPTION_TEXT, OPTION_FIELD(Flags, from),
     .help = "The first one's loopback address; the others count up."},
    {"forwarded-for", OPTION_TEXT, OPTION_FIELD(Flags, forwarded_for),
     .help = "A WebSocket's X-Forwarded-For, in place of 198.18.0.N."},
    {"password", OPTION_TEXT, OPTION_FIELD(Flags, password), .help = "The server's."},
};

static const OptionTable TABLE = {
    "web-players", "Plays on a server on loopback as browsers do, and prints the result as JSON.",
    OPTION_ROWS(OPTIONS)};

static bool start(Drone *drone, const Flags *flags, IpAddress from, int number) {
    ClientConfig config = client_default_config();
    config.server = (NetAddress){IP_LOOPBACK, (uint16_t)flags->port};
    snprintf(config.names[0], sizeof config.names[0], "Web %d", number % 1000);
    snprintf(config.password, sizeof config.password, "%s", flags->password);
    from.bytes[3] = (uint8_t)(from.bytes[3] + number - 1);
    AddressText own = ip_text(IPV4(198, 18, 0, (uint8_t)number));
    const char *forwarded_for = *flags->forwarded_for ? flags->forwarded_for : own.text;
    Transport *raw = flags->route == ROUTE_DESKTOP ? udp_client_create(&(Error){0})
                     : flags->route == ROUTE_WEBSOCKET
                         ? browser_websocket_create(from, forwarded_for)
                         : browser_data_channel_create(from, flags->user);
    *drone = (Drone){.transport = secure_client_create(raw),
                     .behaviour = {.kind = BEHAVIOUR_WANDER, .rng = {(uint64_t)number}},
                     .joined_at = NEVER};
    if (drone->transport) drone->client = client_create(&config, drone->transport, os_now());
    return drone->client != NULL;
}

/* Returns how many it started. It ends early when one is turned away. */
static int play(Drone *drones, const Flags *flags, IpAddress from) {
    int count = 0;
    Micros began = os_now();
    for (Micros now = began; now - began < flags->seconds * SECOND && !os_stop_requested();
         now = os_now()) {
        if (count < flags->players && now - began >= count * JOIN_INTERVAL) {
            if (!start(&drones[count], flags, from, count + 1)) return count;
            count++;
        }
        Micros due = now + JOIN_INTERVAL;
        for (int i = 0; i < count; i++) {
            Micros next = drone_update(&drones[i], os_now());
            if (client_state(drones[i].client) == CLIENT_CLOSED) return count;
            if (next < due) due = next;
        }
        os_sleep_until(due > now + MILLISECOND ? due : now + MILLISECOND);
    }
    return count;
}

static bool report(const Drone *drones, int count, int wanted) {
    int playing = 0;
    double fewest = 0;
    for (int i = 0; i < count; i++) {
        const Drone *drone = &drones[i];
        if (client_state(drone->client) == CLIENT_CLOSED)
            fprintf(stderr, "web-players: %s\n", client_failure(drone->client)->sentence);
        if (drone->joined_at == NEVER || drone->was_interrupted) continue;
        double rate = (double)client_stats(drone->client)->snapshots * SECOND /
                      (double)(os_now() - drone->joined_at);
        if (playing++ == 0 || rate < fewest) fewest = rate;
    }
    printf("{\"playing\": %d, \"fewest_snapshots_per_s\": %.3f}\n", playing, fewest);
    return playing == wanted;
}

int main(int argc, char **argv) {
    Flags flags = {.players = 1, .seconds = 10, .from = "127.0.0.1"};
    int exit_code;
    if (!options_parse(&TABLE, &flags, argc, argv, &exit_code)) return exit_code;
    IpAddress from;
    if (!ip_parse(flags.from, &from) || !ip_is_loopback(from))
        return options_refuse(&TABLE, "--from must be a loopback address");
    os_catch_stop_signals();

    static Drone drones[MAX_PLAYERS];
    int count = play(drones, &flags, from);
    bool ok = report(drones, count, flags.players);
    for (int i = 0; i < count; i++) {
        drone_leave(&drones[i]);
        drone_update(&drones[i], os_now());
        drone_stop(&drones[i]);
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

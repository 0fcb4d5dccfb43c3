/* flood: the load for the flood check. It takes a port and no host, so it reaches only loopback. */
#include "base/options/options.h"
#include "base/os/os.h"
#include "flood/nuisance.h"
#include "flood/strangers.h"
#include "flood/web_flood.h"

#include <inttypes.h>
#include <stdlib.h>

/* After a stall, the datagrams that are overdue go in bursts of at most this many. */
enum { MAX_BURST = 200, NUISANCE_COUNT = 3 * NUISANCE_KIND_COUNT };

typedef struct {
    int32_t port, seconds, rate, web_port;
    char user[32];
} Flags;

static const Option OPTIONS[] = {
    {"port", OPTION_INT, OPTION_FIELD(Flags, port), .min = 1, .max = UINT16_MAX, .positional = true,
     .required = true, .value_name = "PORT", .help = "The port of your server on 127.0.0.1."},
    {"seconds", OPTION_SECONDS, OPTION_FIELD(Flags, seconds), .min = 1, .max = 600,
     .help = "How long it runs. SIGINT or SIGTERM ends it early."},
    {"rate", OPTION_INT, OPTION_FIELD(Flags, rate), .min = 1, .max = 100000,
     .help = "Junk, oversized and unfinished-handshake datagrams a second."},
    {"web-port", OPTION_INT, OPTION_FIELD(Flags, web_port), .max = UINT16_MAX,
     .help = "The page's port. With it, half the datagrams and more clients pose as browsers."},
    {"user", OPTION_TEXT, OPTION_FIELD(Flags, user), .help = "From dial.json, for STUN."},
};

static const OptionTable TABLE = {
    "flood", "Loads a server on loopback with junk and with clients that misbehave.",
    OPTION_ROWS(OPTIONS)};

typedef struct {
    Strangers strangers;
    Nuisance nuisances[NUISANCE_COUNT];
    WebFlood *web; /* NULL without a page */
    uint64_t sent;
} Flood;

static bool start(Flood *flood, const Flags *flags, Error *error) {
    uint16_t port = (uint16_t)flags->port;
    if (flags->web_port) {
        flood->web = web_flood_create(port, (uint16_t)flags->web_port, flags->user, error);
        if (!flood->web) return false;
    }
    for (int i = 0; i < NUISANCE_COUNT; i++)
        if (!nuisance_start(&flood->nuisances[i], (NuisanceKind)(i % NUISANCE_KIND_COUNT), port,
                            os_now(), error))
            return false;
    return strangers_open(&flood->strangers, port, error);
}

static void run(Flood *flood, const Flags *flags) {
    Micros began = os_now(), now = began;
    for (; now - began < flags->seconds * SECOND && !os_stop_requested(); now = os_now()) {
        uint64_t due = (uint64_t)((now - began) * flags->rate / SECOND);
        for (int i = 0; i < MAX_BURST && flood->sent < due; i++, flood->sent++) {
            if (flood->web && flood->sent % 2)
                web_flood_send(flood->web);
            else
                strangers_send(&flood->strangers);
        }
        if (flood->web) web_flood_update(flood->web, os_now());
        for (int i = 0; i < NUISANCE_COUNT; i++) nuisance_update(&flood->nuisances[i], os_now());
        os_sleep_until(now + MILLISECOND);
    }
    printf("{\"datagrams\": %" PRIu64 ", \"seconds\": %.3f}\n", flood->sent,
           (double)(now - began) / SECOND);
}

int main(int argc, char **argv) {
    Flags flags = {.seconds = 10, .rate = 20000};
    int exit_code;
    if (!options_parse(&TABLE, &flags, argc, argv, &exit_code)) return exit_code;
    os_catch_stop_signals();

    static Flood flood;
    Error error;
    bool started = start(&flood, &flags, &error);
    if (started)
        run(&flood, &flags);
    else
        fprintf(stderr, "flood: %s\n", error.text);
    strangers_close(&flood.strangers);
    web_flood_destroy(flood.web);
    for (int i = 0; i < NUISANCE_COUNT; i++) nuisance_stop(&flood.nuisances[i]);
    return started ? EXIT_SUCCESS : EXIT_FAILURE;
}

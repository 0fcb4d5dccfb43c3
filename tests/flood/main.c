/* flood: the load for the flood check. It takes a port and no host, so it reaches only loopback. */
#include "base/options/options.h"
#include "base/os/os.h"
#include "flood/nuisance.h"
#include "flood/strangers.h"

#include <inttypes.h>
#include <stdlib.h>

/* After a stall, the datagrams that are overdue go in bursts of at most this many. */
enum { MAX_BURST = 200, NUISANCE_COUNT = 3 * NUISANCE_KIND_COUNT };

typedef struct {
    int32_t port, seconds, rate;
} Flags;

static const Option OPTIONS[] = {
    {"port", OPTION_INT, OPTION_FIELD(Flags, port), .min = 1, .max = UINT16_MAX, .positional = true,
     .required = true, .value_name = "PORT", .help = "The port of your server on 127.0.0.1."},
    {"seconds", OPTION_SECONDS, OPTION_FIELD(Flags, seconds), .min = 1, .max = 600,
     .help = "How long it runs. SIGINT or SIGTERM ends it early."},
    {"rate", OPTION_INT, OPTION_FIELD(Flags, rate), .min = 1, .max = 100000,
     .help = "Junk, oversized and unfinished-handshake datagrams a second."},
};

static const OptionTable TABLE = {
    "flood", "Loads a server on loopback with junk and with clients that misbehave.",
    OPTION_ROWS(OPTIONS)};

typedef struct {
    Strangers strangers;
    Nuisance nuisances[NUISANCE_COUNT];
} Flood;

static bool start(Flood *flood, uint16_t port, Error *error) {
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
        for (int i = 0; i < MAX_BURST && flood->strangers.sent < due; i++)
            strangers_send(&flood->strangers);
        for (int i = 0; i < NUISANCE_COUNT; i++) nuisance_update(&flood->nuisances[i], os_now());
        os_sleep_until(now + MILLISECOND);
    }
    printf("{\"datagrams\": %" PRIu64 ", \"seconds\": %.3f}\n", flood->strangers.sent,
           (double)(now - began) / SECOND);
}

int main(int argc, char **argv) {
    Flags flags = {.seconds = 10, .rate = 20000};
    int exit_code;
    if (!options_parse(&TABLE, &flags, argc, argv, &exit_code)) return exit_code;
    os_catch_stop_signals();

    static Flood flood;
    Error error;
    bool started = start(&flood, (uint16_t)flags.port, &error);
    if (started)
        run(&flood, &flags);
    else
        fprintf(stderr, "flood: %s\n", error.text);
    strangers_close(&flood.strangers);
    for (int i = 0; i < NUISANCE_COUNT; i++) nuisance_stop(&flood.nuisances[i]);
    return started ? EXIT_SUCCESS : EXIT_FAILURE;
}

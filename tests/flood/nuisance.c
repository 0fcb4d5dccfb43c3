#include "flood/nuisance.h"

#include "base/text.h"
#include "net/secure/secure.h"
#include "net/transport_limits.h"
#include "net/udp/udp.h"

#define TURN (10 * MILLISECOND)
#define LOITERING_TIME (200 * MILLISECOND)
#define DEAF_TIME (PEER_TIMEOUT + SECOND)

enum { FLOOD_PER_TURN = 50, FLOOD_MESSAGE_SIZE = 100 };

/* A client's transport has one peer. */
enum { SERVER = 0 };

static const char *const NAMES[NUISANCE_KIND_COUNT] = {
    [NUISANCE_FLOODS_UNRELIABLE] = "Unreliable flood",
    [NUISANCE_FLOODS_RELIABLE] = "Reliable flood",
    [NUISANCE_STOPS_READING] = "Deaf",
};

bool nuisance_start(Nuisance *nuisance, NuisanceKind kind, uint16_t server_port, Micros now,
                    Error *error) {
    *nuisance = (Nuisance){.kind = kind, .server = {IP_LOOPBACK, server_port}};
    if (NAMES[kind]) {
        ClientConfig config = client_default_config();
        config.server = nuisance->server;
        text_copy(config.names[0], sizeof config.names[0], NAMES[kind]);
        return drone_start(&nuisance->drone, &config, NULL, BEHAVIOUR_WANDER, 1, now, error);
    }
    Transport *udp = udp_client_create(error);
    if (!udp) return false;
    nuisance->drone.transport = kind == NUISANCE_SKIPS_HELLO ? secure_client_create(udp) : udp;
    return nuisance->drone.transport || error_set(error, "out of memory");
}

void nuisance_stop(Nuisance *nuisance) {
    drone_stop(&nuisance->drone);
}

static void loiter(Nuisance *nuisance, Micros now) {
    Transport *transport = nuisance->drone.transport;
    if (now >= nuisance->phase_ends) {
        transport_connect(transport, nuisance->server, now);
        nuisance->phase_ends = now + LOITERING_TIME;
    }
    for (TransportEvent event; transport_poll(transport, now, &event);) continue;
    transport_flush(transport, now);
}

static void send_nonsense(Transport *transport, Channel channel, int count, Micros now) {
    static const uint8_t NONSENSE[FLOOD_MESSAGE_SIZE] = {0xFF};
    for (int i = 0; i < count; i++) {
        transport_send(transport, SERVER, channel, NONSENSE, sizeof NONSENSE);
        transport_flush(transport, now);
    }
}

/* It comes back by itself each time that the server drops it. */
static void play_badly(Nuisance *nuisance, Micros now) {
    Drone *drone = &nuisance->drone;
    if (now < nuisance->phase_ends) {
        send_nonsense(drone->transport, CHANNEL_UNRELIABLE, 1, now);
        return;
    }
    drone_update(drone, now);
    if (client_state(drone->client) != CLIENT_PLAYING) return;
    if (nuisance->kind == NUISANCE_STOPS_READING)
        nuisance->phase_ends = now + DEAF_TIME;
    else
        send_nonsense(drone->transport,
                      nuisance->kind == NUISANCE_FLOODS_RELIABLE ? CHANNEL_RELIABLE
                                                                 : CHANNEL_UNRELIABLE,
                      FLOOD_PER_TURN, now);
}

void nuisance_update(Nuisance *nuisance, Micros now) {
    if (now < nuisance->due) return;
    nuisance->due = now + TURN;
    Client *client = nuisance->drone.client;
    if (!client) {
        loiter(nuisance, now);
    } else if (client_state(client) != CLIENT_CLOSED) {
        play_badly(nuisance, now);
    } else {
        nuisance_stop(nuisance);
        if (!nuisance_start(nuisance, nuisance->kind, nuisance->server.port, now, &(Error){0}))
            nuisance->due = NEVER;
    }
}

#include "swarm/drone.h"

#include "base/deflate/deflate.h"
#include "net/secure/secure.h"
#include "net/udp/udp.h"

bool drone_start(Drone *drone, const ClientConfig *config, const LinkFaults *faults,
                 BehaviourKind behaviour, uint64_t seed, Micros now, Error *error) {
    *drone = (Drone){.behaviour = {.kind = behaviour, .rng = {seed}}, .joined_at = NEVER};
    ClientConfig routed = *config;
    routed.inflate = inflate_at_once;
    if (faults) {
        drone->relay = relay_create(config->server, *faults, rng_mix(seed), error);
        if (!drone->relay) return false;
        routed.server = relay_address(drone->relay);
    }
    Transport *udp = udp_client_create(error);
    if (!udp) return false;
    drone->transport = secure_client_create(udp);
    if (drone->transport) drone->client = client_create(&routed, drone->transport, now);
    return drone->client || error_set(error, "there is no memory for another player");
}

void drone_leave(Drone *drone) {
    client_destroy(drone->client);
    drone->client = NULL;
}

void drone_stop(Drone *drone) {
    drone_leave(drone);
    transport_destroy(drone->transport);
    if (drone->relay) relay_destroy(drone->relay);
    *drone = (Drone){0};
}

/* A drone never keeps a lobby waiting. It asks again if the server has not shown it as ready. */
static void get_ready(Drone *drone, const Scene *scene, Micros now) {
    int32_t slot = scene->own_slots[0];
    if (!scene->board->status.in_lobby || slot == NO_SLOT || scene->board->players[slot].ready ||
        now < drone->next_ready_at)
        return;
    client_set_ready(drone->client, 0, true);
    drone->next_ready_at = now + SECOND;
}

/* One frame for each input, as a desktop client at the tick's rate would draw. */
static void play_frame(Drone *drone, Micros now) {
    Client *client = drone->client;
    client_update(client, now);
    ClientState state = client_state(client);
    if (state == CLIENT_CHECKING_KEY) client_trust_server(client);
    if (drone->joined_at != NEVER && (state == CLIENT_RECONNECTING || state == CLIENT_CLOSED))
        drone->was_interrupted = true;

    const Scene *scene = client_scene(client, now);
    if (!scene) return;
    if (drone->joined_at == NEVER) {
        drone->joined_at = now;
        client_reset_stats(client);
    }
    for (Cue cue; client_next_cue(client, &cue);)
        drone->ring_outs +=
            cue.kind == CUE_RING_OUT && cue.other != NO_SLOT && cue.other == scene->own_slots[0];
    get_ready(drone, scene, now);
    client_set_view(client, behaviour_viewport(scene));
    client_set_input(client, 0, behaviour_think(&drone->behaviour, scene, now));
}

Micros drone_update(Drone *drone, Micros now) {
    if (drone->relay) relay_update(drone->relay, now);
    if (!drone->client) {
        /* It has left, but the transport may have to send its goodbye again. */
        for (TransportEvent event; transport_poll(drone->transport, now, &event);) continue;
        transport_flush(drone->transport, now);
        return now + MILLISECOND;
    }
    if (now >= client_next_update(drone->client)) {
        play_frame(drone, now);
        if (drone->relay) relay_update(drone->relay, now);
    }
    Micros due = client_next_update(drone->client);
    return drone->relay && due > now + MILLISECOND ? now + MILLISECOND : due;
}

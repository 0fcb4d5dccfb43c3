#include "app/uplink.h"

#include "base/text.h"

#include <string.h>

static const Micros LOOKUP_POLL = 10 * MILLISECOND;
static const Micros GOODBYE_TIME = 150 * MILLISECOND, GOODBYE_POLL = 2 * MILLISECOND;

static void fail(Uplink *uplink, const Error *error) {
    text_copy(uplink->failure.sentence, sizeof uplink->failure.sentence, error->text);
}

static void connect_over(Uplink *uplink, Transport *transport, Micros now, const Error *error) {
    uplink->transport = transport;
    if (transport) uplink->client = client_create(&uplink->config, transport, now);
    if (!uplink->client) fail(uplink, error);
}

static void open_own_server(Uplink *uplink, const Plan *plan, const char *folder) {
    char name[SERVER_NAME_SIZE] = "Against bots", identity_path[PATH_SIZE] = "";
    if (plan->kind == PLAN_HOST) snprintf(name, sizeof name, "%s's game", uplink->config.names[0]);
    if (*folder) snprintf(identity_path, sizeof identity_path, "%shost.key", folder);
    char maps_folder[PATH_SIZE] = "";
    if (*folder) snprintf(maps_folder, sizeof maps_folder, "%s" MAPS_FOLDER, folder);
    HostingConfig config = {.match = plan->match,
                            .has_lobby = plan->has_lobby,
                            .maps_folder = maps_folder,
                            .name = name,
                            .password = plan->password,
                            .port = plan->kind == PLAN_HOST ? plan->server.port : 0,
                            .identity_path = identity_path};
    Error error;
    Micros now = os_now();
    uplink->hosting = hosting_start(&config, now, &error);
    Transport *transport =
        uplink->hosting ? hosting_connect(uplink->hosting, &uplink->config.server, &error) : NULL;
    connect_over(uplink, transport, now, &error);
}

void uplink_open(Uplink *uplink, const Plan *plan, const char *name, const char *folder,
                 ReplaySink replays) {
    *uplink = (Uplink){.config = client_default_config()};
    uplink->config.spectate = plan->spectate;
    uplink->config.replays = replays;
    memcpy(uplink->config.token, plan->token, TOKEN_SIZE);
    memcpy(uplink->config.names, plan->couch_names, sizeof plan->couch_names);
    while (uplink->config.seat_count < MAX_SEATS && plan->couch_names[uplink->config.seat_count][0])
        uplink->config.seat_count++;
    text_copy(uplink->config.names[0], PLAYER_NAME_SIZE, name);
    text_copy(uplink->config.password, PASSWORD_SIZE, plan->password);
    if (plan->kind != PLAN_JOIN) {
        open_own_server(uplink, plan, folder);
        return;
    }
    uplink->config.room = (RoomRequest){.purpose = plan->purpose, .listed = plan->listed};
    text_copy(uplink->config.room.code, sizeof uplink->config.room.code, plan->server.code);
    uplink->dialer = dialer_start(&plan->server);
    if (!uplink->dialer) fail(uplink, &(Error){"there is no memory to look up the server"});
}

static void await_address(Uplink *uplink, Micros now) {
    Error error = {"there is no memory for the connection"};
    Transport *transport = NULL;
    if (dialer_poll(uplink->dialer, &transport, &uplink->config.server, &error) == DIAL_PENDING)
        return;
    dialer_destroy(uplink->dialer);
    uplink->dialer = NULL;
    connect_over(uplink, transport, now, &error);
}

Micros uplink_serve(Uplink *uplink, Micros now) {
    if (uplink->dialer) await_address(uplink, now);
    if (!uplink->client) return uplink->dialer ? now + LOOKUP_POLL : NEVER;
    Micros host_due = uplink->hosting ? hosting_serve(uplink->hosting, now) : NEVER;
    client_update(uplink->client, now);
    Micros client_due = client_next_update(uplink->client);
    return host_due < client_due ? host_due : client_due;
}

const ClientFailure *uplink_failure(const Uplink *uplink) {
    if (uplink->client && client_state(uplink->client) == CLIENT_CLOSED)
        return client_failure(uplink->client);
    return uplink->failure.sentence[0] ? &uplink->failure : NULL;
}

static bool goodbyes_are_heard(Uplink *uplink, Micros now) {
    TransportEvent ignored;
    while (transport_poll(uplink->transport, now, &ignored)) continue;
    transport_flush(uplink->transport, now);
    bool host_is_done = !uplink->hosting || hosting_serve(uplink->hosting, now) == NEVER;
    return host_is_done && transport_stats(uplink->transport).open_peers == 0;
}

void uplink_close(Uplink *uplink) {
    dialer_destroy(uplink->dialer);
    client_destroy(uplink->client);
    if (uplink->hosting) hosting_shut_down(uplink->hosting);
    Micros now = os_now(), deadline = now + GOODBYE_TIME;
    for (; uplink->client && now < deadline && !goodbyes_are_heard(uplink, now); now = os_now())
        if (!network_wait_until(now + GOODBYE_POLL)) break;
    transport_destroy(uplink->transport);
    hosting_destroy(uplink->hosting);
    *uplink = (Uplink){0};
}

#include "base/text.h"
#include "base/utf8.h"
#include "net/secret.h"
#include "netcode/connection.h"
#include "netcode/input_send.h"
#include "netcode/scene_build.h"
#include "netcode/snapshot_receive.h"

#include <stdlib.h>

#define IDLE_UPDATE (10 * MILLISECOND)

ClientConfig client_default_config(void) {
    return (ClientConfig){.seat_count = 1, .predict_others = true, .rules_version = RULES_VERSION};
}

Client *client_create(const ClientConfig *config, Transport *transport, Micros now) {
    Client *client = calloc(1, sizeof *client);
    if (!client) return NULL;
    client->config = *config;
    client->transport = transport;
    client->now = client->last_update = now;
    client->give_up_at = NEVER;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        client->seat_in_use[seat] = seat < config->seat_count;
    secret_generate(client->token, sizeof client->token);
    confirmed_init(&client->confirmed);
    client_reset_stats(client);
    server_connection_connect(client);
    return client;
}

void client_destroy(Client *client) {
    if (!client) return;
    server_connection_close(client, GOODBYE_OTHER, "You left.");
    transport_flush(client->transport, client->now);
    match_assets_free(&client->confirmed.assets);
    free(client);
}

void client_update(Client *client, Micros now) {
    client->last_update = client->now;
    client->now = now;
    server_connection_update(client);
    play_update(client);
    transport_flush(client->transport, now);

    TransportStats carried = transport_stats(client->transport);
    client->stats.bytes_down = carried.bytes_received - client->counted.bytes_received;
    client->stats.bytes_up = carried.bytes_sent - client->counted.bytes_sent;
}

Micros client_next_update(const Client *client) {
    if (!client_is_in_play(client) || client->snapshots.count == 0)
        return client->now + IDLE_UPDATE;
    return clock_sync_when_input_is_due(&client->clocks, client->log.newest + 1);
}

ClientState client_state(const Client *client) {
    return client->state;
}

const ClientFailure *client_failure(const Client *client) {
    return &client->failure;
}

float client_download_share(const Client *client) {
    const Download *download = &client->download;
    if (download->state != DOWNLOAD_RUNNING) return download->state == DOWNLOAD_NONE ? 0 : 1;
    return (float)download->size / (float)int_max(download->offer.size, 1);
}

const char *client_server_name(const Client *client) {
    return client->welcome.server_name;
}

PublicKey client_server_key(const Client *client) {
    return client->key;
}

void client_trust_server(Client *client) {
    server_connection_trust(client);
}

bool client_seat_in_use(const Client *client, int32_t seat) {
    return seat >= 0 && seat < MAX_SEATS && client->seat_in_use[seat];
}

void client_set_input(Client *client, int32_t seat, Input input) {
    if (client_seat_in_use(client, seat)) controls_set(&client->controls[seat], input);
}

/* Before the hello nothing may be sent, and the hello itself tells of the seats. */
static void request(Client *client, const Message *message) {
    if (client->trusted) server_connection_send(client, message);
}

int32_t client_add_seat(Client *client, const char *name) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (client->seat_in_use[seat]) continue;
        client->seat_in_use[seat] = true;
        client->controls[seat] = (Controls){0};
        utf8_clean(client->config.names[seat], PLAYER_NAME_SIZE, name);
        Message message = {.type = MESSAGE_ADD_SEAT, .seat = seat};
        text_copy(message.name, sizeof message.name, client->config.names[seat]);
        client->seat_answers_due[seat]++;
        request(client, &message);
        return seat;
    }
    return -1;
}

void client_remove_seat(Client *client, int32_t seat) {
    int32_t in_use = 0;
    for (int i = 0; i < MAX_SEATS; i++) in_use += client->seat_in_use[i];
    if (in_use < 2 || !client_seat_in_use(client, seat)) return;
    client->seat_in_use[seat] = false;
    client->confirmed.scene.own_slots[seat] = NO_SLOT;
    client->seat_answers_due[seat]++;
    request(client, &(Message){.type = MESSAGE_REMOVE_SEAT, .seat = seat});
}

static void request_for_seat(Client *client, const Message *message) {
    if (client_seat_in_use(client, message->seat)) request(client, message);
}

void client_say(Client *client, int32_t seat, const char *text) {
    Message message = {.type = MESSAGE_SAY, .seat = seat};
    utf8_clean(message.text, sizeof message.text, text);
    request_for_seat(client, &message);
}

void client_vote(Client *client, int32_t seat, int32_t choice) {
    if (choice < NO_VOTE || choice >= BALLOT_MAX_CHOICES) return;
    request_for_seat(client, &(Message){.type = MESSAGE_VOTE, .seat = seat, .choice = choice});
}

void client_set_spectating(Client *client, int32_t seat, bool spectating) {
    request_for_seat(client,
                     &(Message){.type = MESSAGE_SPECTATE, .seat = seat, .spectating = spectating});
}

void client_choose_team(Client *client, int32_t seat, Team team) {
    request_for_seat(client, &(Message){.type = MESSAGE_CHOOSE_TEAM, .seat = seat, .team = team});
}

const Scene *client_scene(Client *client, Micros now) {
    if (client->snapshots.count == 0) return NULL;
    if (client_is_in_play(client)) scene_build(client, now);
    return &client->confirmed.scene;
}

bool client_next_cue(Client *client, Cue *cue) {
    return cues_take(&client->confirmed.cues, cue);
}

const ClientStats *client_stats(const Client *client) {
    return &client->stats;
}

void client_reset_stats(Client *client) {
    const ClientStats *old = &client->stats;
    client->stats = (ClientStats){.round_trip = old->round_trip,
                                  .input_margin = old->input_margin,
                                  .interpolation_delay = old->interpolation_delay};
    client->counted = transport_stats(client->transport);
}

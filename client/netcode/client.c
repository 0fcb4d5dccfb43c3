/* Leads the parts of the netcode, handing each the state that it works on. Start to read at
 * client_update. */
#include "netcode/client.h"

#include "base/text.h"
#include "base/utf8.h"
#include "netcode/state.h"

#include <stdlib.h>

#define IDLE_UPDATE (10 * MILLISECOND)
/* The server drops faster emotes, so they would only hold up other requests. */
#define EMOTE_INTERVAL (400 * MILLISECOND)
#define MAX_ROUND_TRIP_GUESS (2 * SECOND)

/* With no snapshot for this long, predicting on would only add to the correction. */
#define PREDICTION_SILENCE_LIMIT (500 * MILLISECOND)
/* With none for this long, the match's clock stops as well. */
#define MATCH_CLOCK_SILENCE_LIMIT SECOND

static bool is_in_play(const Client *client) {
    return client->download.state == DOWNLOAD_IN_PLAY;
}

/* Those of an earlier stage stay for the scene to show, but they do not count. */
static bool has_live_snapshots(const Client *client) {
    return is_in_play(client) && client->receiver.snapshots.count > 0;
}

/* `tick` is that of the stage's first snapshot. */
static void start_stage(Client *client, Tick tick) {
    ConfirmedState *confirmed = &client->confirmed;
    const MatchAssets *assets = &confirmed->assets;
    if (client->download.assets.bytes) confirmed_change_assets(confirmed, &client->download.assets);
    client->download.state = DOWNLOAD_IN_PLAY;

    /* The snapshot answers our MESSAGE_STAGE_READY, so it took at least a round trip. */
    Micros guess = client->now - client->connection.asked_at;
    if (guess > client->connection.round_trip_guess) guess = client->connection.round_trip_guess;
    if (guess > MAX_ROUND_TRIP_GUESS) guess = MAX_ROUND_TRIP_GUESS;
    clock_sync_start(&client->clocks, assets->tuning.tick_rate, assets->cadence.interval_ticks,
                     tick, guess, client->now);
    input_send_start(&client->sender, &client->clocks,
                     server_connection_protocol(&client->connection), client->now);
    snapshot_receive_start(&client->receiver);
    reconcile_start(&client->reconciler, client->config.predict_others);
    confirmed_restart_time(confirmed);
    scene_build_start(&client->builder, tick, client->now);
}

/* Ends play on the present stage, whose last scene stays on show, and drops any download. */
static void leave_stage(Client *client, bool same_match) {
    client->receiver.has_fresh = false;
    if (!same_match) replay_end(&client->replay);
    download_clear(&client->download);
}

static void handle_lost_link(Client *client) {
    if (client->connection.welcomed) return;
    if (client->download.state != DOWNLOAD_NONE) leave_stage(client, false);
    chat_outbox_take_loss(&client->chat, client->connection.state == CLIENT_CLOSED,
                          &client->confirmed.cues);
}

static void on_snapshot_packet(Client *client, const uint8_t *packet, size_t size) {
    if (client->download.state != DOWNLOAD_READY && !is_in_play(client)) return;
    SnapshotReceiver *receiver = &client->receiver;
    ConfirmedState *confirmed = &client->confirmed;
    bool is_first = !has_live_snapshots(client);
    Tick offer_tick = client->download.offer.tick;
    Tick near_tick =
        is_first ? download_estimate_tick(&client->download, &confirmed->assets, client->now)
                 : snapshots_newest(&receiver->snapshots)->frame.tick;

    uint32_t protocol = server_connection_protocol(&client->connection);
    IncomingSnapshot incoming;
    if (!snapshot_receive_header(receiver, packet, size, protocol, near_tick, &incoming,
                                 &client->stats))
        return;
    if (tick_diff(incoming.header.tick, offer_tick) <= 0) return; /* it is of the stage before */
    if (is_first) start_stage(client, incoming.header.tick);
    if (snapshot_receive_body(receiver, &incoming, &confirmed->assets, client->predicts,
                              &client->stats, client->now) != SNAPSHOT_NEWEST)
        return;
    if (is_first) server_connection_set_playing(&client->connection);
    bool is_new_to_replay = is_first || !replay_is_recording(&client->replay);
    if (is_new_to_replay && !confirmed->scoreboard.board.status.in_lobby)
        replay_begin(&client->replay, &confirmed->assets, client->config.replays);
    replay_add_frame(&client->replay, &snapshots_newest(&receiver->snapshots)->frame,
                     &confirmed->scoreboard);
}

static void on_welcome(Client *client, const Welcome *welcome) {
    bool is_reconnect = client->connection.was_ever_welcomed;
    if (!server_connection_take_welcome(&client->connection, welcome, client->now)) return;
    bool was_told = is_reconnect && !client->predicts;
    client->predicts = welcome->rules_version == client->config.rules_version;
    if (!client->predicts && !was_told)
        cues_add(&client->confirmed.cues,
                 &(Cue){.kind = CUE_CHAT,
                        .body = NO_SLOT,
                        .other = NO_SLOT,
                        .text = "This server has other rules of motion than your game, so "
                                "prediction is off and your moves show late. Update to match it."});
    client->stats.reconnects += is_reconnect;
    client->moderation = (ModerationView){0};
    client->confirmed.scoreboard = (ScoreboardReplica){0};
}

static void on_seat(Client *client, int32_t seat, int32_t slot) {
    int32_t *due = &client->seats.answers_due[seat];
    *due = int_max(*due - 1, 0);
    if (*due > 0) return;
    client->seats.in_use[seat] = slot != NO_SLOT;
    client->confirmed.scene.own_slots[seat] = slot;
    outfit_sync_take_seat(&client->outfits, seat);
}

static void on_message(Client *client, const Message *message) {
    ServerConnection *connection = &client->connection;
    if (room_sync_take(&client->room, connection, message)) return;
    if (message->type == MESSAGE_GOODBYE) {
        server_connection_take_goodbye(connection, message->goodbye.reason,
                                       message->goodbye.sentence);
    } else if (!connection->welcomed) {
        if (message->type == MESSAGE_WELCOME) on_welcome(client, &message->welcome);
    } else if (message->type == MESSAGE_SEAT) {
        on_seat(client, message->seat, message->slot);
    } else if (message->type == MESSAGE_STAGE_OFFER) {
        leave_stage(client, message->offer.same_match);
        download_begin(&client->download, connection, &client->tile_cache, &message->offer,
                       &client->confirmed.assets, client->now);
    } else if (message->type == MESSAGE_STAGE_PIECE || message->type == MESSAGE_STAGE_DEFLATED) {
        if (!download_add(&client->download, connection, message, client->now))
            client->stats.malformed++;
    } else if (message->type == MESSAGE_MODERATION) {
        client->moderation = message->moderation;
    } else if (message->type == MESSAGE_SAID) {
        chat_outbox_confirm(&client->chat, message->line_number);
    } else if (message_is_broadcast(message->type)) {
        confirmed_apply_message(&client->confirmed, message);
        replay_add_message(&client->replay, message);
    }
}

static void on_packet(Client *client, const TransportEvent *event) {
    if (event->channel == CHANNEL_UNRELIABLE) {
        on_snapshot_packet(client, event->data, event->size);
        return;
    }
    const ServerConnection *connection = &client->connection;
    Stream packet = stream_reader(event->data, event->size);
    Message message;
    MessageResult result;
    while (connection->connected &&
           message_next(&packet, server_connection_protocol(connection), &message, &result)) {
        if (result == MESSAGE_READ) on_message(client, &message);
        client->stats.malformed += result == MESSAGE_MALFORMED;
    }
}

static void read_transport(Client *client) {
    ServerConnection *connection = &client->connection;
    TransportEvent event;
    while (transport_poll(connection->transport, client->now, &event)) {
        if (server_connection_take_event(connection, &event, client->now))
            on_packet(client, &event);
        handle_lost_link(client);
    }
    download_update(&client->download, connection, client->now);
    server_connection_check_timers(connection, is_in_play(client), client->now);
    handle_lost_link(client);
}

static void sync_clocks(Client *client) {
    if (client->receiver.has_fresh) {
        const SnapshotHeader *header = &client->receiver.newest_header;
        clock_sync_see_snapshot(&client->clocks, header->tick, client->now);
        if (input_send_take_ack(&client->sender, header, &client->clocks, &client->stats,
                                client->last_update, client->now))
            client->connection.round_trip_guess = client->stats.round_trip;
    }
    clock_sync_advance(&client->clocks, client->now);
}

/* A body is among the predicted ones from its spawn until it is rung out. */
static bool is_steering(const Client *client) {
    const Prediction *prediction = &client->reconciler.prediction;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        int32_t slot = client->confirmed.scene.own_slots[seat];
        if (slot != NO_SLOT && body_set_has(&prediction->bodies, slot))
            return prediction->world.flow == FLOW_RUNNING;
    }
    return false;
}

static void choose_input_delay(Client *client) {
    bool is_measured = delay_filter_is_settled(&client->clocks.needed_lead);
    InputDelayFacts facts = {
        .choice = client->predicts ? client->config.input_delay : INPUT_DELAY_NONE,
        .round_trip = is_measured ? client->stats.round_trip : NEVER,
        .tick_length = clock_sync_tick_length(&client->clocks),
        .is_steering = is_steering(client),
    };
    input_delay_update(&client->input_delay, &facts);
    client->clocks.input_delay_ticks = client->stats.input_delay_ticks = client->input_delay.ticks;
}

/* The old prediction is brought up to the present first, so that reconcile compares the old and the
 * new at the same tick. */
static void predict(Client *client) {
    SnapshotReceiver *receiver = &client->receiver;
    const InputLog *log = &client->sender.log;
    if (client->now - receiver->newest_came_at < PREDICTION_SILENCE_LIMIT)
        prediction_run(&client->reconciler.prediction,
                       clock_sync_play_time(&client->clocks, client->now).tick, log,
                       &client->confirmed);
    if (receiver->has_fresh)
        reconcile(&client->reconciler, &receiver->snapshots, log, &client->clocks,
                  &client->confirmed, &client->stats);
    receiver->has_fresh = false;
    preview_update(&client->preview, &client->reconciler.prediction, log, &client->confirmed);
}

void client_update(Client *client, Micros now) {
    client->last_update = client->now;
    client->now = now;
    read_transport(client);
    room_sync_send_due(&client->room, &client->connection, now);
    request_queue_send_due(&client->requests, &client->connection, now);
    chat_outbox_send(&client->chat, &client->connection);
    outfit_sync_send_due(&client->outfits, &client->connection, now);
    if (has_live_snapshots(client)) {
        choose_input_delay(client);
        sync_clocks(client);
        input_send_due(&client->sender, &client->clocks, &client->receiver, &client->connection,
                       &client->stats, now);
        predict(client);
    }
    transport_flush(client->connection.transport, now);

    TransportStats carried = transport_stats(client->connection.transport);
    client->stats.bytes_down = carried.bytes_received - client->counted.bytes_received;
    client->stats.bytes_up = carried.bytes_sent - client->counted.bytes_sent;
}

Micros client_next_update(const Client *client) {
    if (!has_live_snapshots(client)) return client->now + IDLE_UPDATE;
    return input_send_next_due(&client->sender, &client->clocks);
}

ClientConfig client_default_config(void) {
    return (ClientConfig){.seat_count = 1, .predict_others = true, .rules_version = RULES_VERSION};
}

Client *client_create(const ClientConfig *config, Transport *transport, Micros now) {
    Client *client = calloc(1, sizeof *client);
    if (!client) return NULL;
    client->config = *config;
    client->now = client->last_update = now;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        client->seats.in_use[seat] = seat < config->seat_count;
    confirmed_init(&client->confirmed);
    client->counted = transport_stats(transport);
    server_connection_open(&client->connection, transport, &client->config, &client->seats, now);
    return client;
}

void client_destroy(Client *client) {
    if (!client) return;
    server_connection_close(&client->connection, GOODBYE_OTHER, "You left.");
    leave_stage(client, false);
    transport_flush(client->connection.transport, client->now);
    match_assets_free(&client->confirmed.assets);
    tile_cache_free(&client->tile_cache);
    free(client);
}

ClientState client_state(const Client *client) {
    return client->connection.state;
}

const ClientFailure *client_failure(const Client *client) {
    return &client->connection.failure;
}

float client_download_share(const Client *client) {
    return download_progress(&client->download);
}

const char *client_server_name(const Client *client) {
    return client->connection.welcome.server_name;
}

PublicKey client_server_key(const Client *client) {
    return client->connection.key;
}

void client_trust_server(Client *client) {
    server_connection_trust(&client->connection, client->now);
}

bool client_seat_in_use(const Client *client, int32_t seat) {
    return seat >= 0 && seat < MAX_SEATS && client->seats.in_use[seat];
}

void client_set_input(Client *client, int32_t seat, Input input) {
    if (client_seat_in_use(client, seat)) controls_set(&client->sender.controls[seat], input);
}

void client_set_input_delay(Client *client, InputDelayChoice choice) {
    client->config.input_delay = int_clamp(choice, 0, INPUT_DELAY_CHOICE_COUNT - 1);
}

void client_set_view(Client *client, Viewport view) {
    if (has_live_snapshots(client) && !client->config.replays.write)
        snapshot_receive_set_view(&client->receiver, &client->confirmed.assets, view);
}

/* Nothing may be sent before the key is trusted. A change of seats is not lost by that, because the
 * hello lists them. */
static void request(Client *client, const Message *message) {
    if (client->connection.trusted)
        request_queue_add(&client->requests, &client->connection, message, client->now);
}

int32_t client_add_seat(Client *client, const char *name) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (client->seats.in_use[seat]) continue;
        client->seats.in_use[seat] = true;
        client->sender.controls[seat] = (Controls){0};
        utf8_clean(client->config.names[seat], PLAYER_NAME_SIZE, name);
        Message message = {.type = MESSAGE_ADD_SEAT, .seat = seat};
        text_copy(message.name, sizeof message.name, client->config.names[seat]);
        client->seats.answers_due[seat]++;
        request(client, &message);
        return seat;
    }
    return -1;
}

void client_remove_seat(Client *client, int32_t seat) {
    int32_t in_use = 0;
    for (int i = 0; i < MAX_SEATS; i++) in_use += client->seats.in_use[i];
    if (in_use < 2 || !client_seat_in_use(client, seat)) return;
    client->seats.in_use[seat] = false;
    client->confirmed.scene.own_slots[seat] = NO_SLOT;
    client->seats.answers_due[seat]++;
    request(client, &(Message){.type = MESSAGE_REMOVE_SEAT, .seat = seat});
}

static void request_for_seat(Client *client, const Message *message) {
    if (client_seat_in_use(client, message->seat)) request(client, message);
}

void client_say(Client *client, int32_t seat, const char *text) {
    if (!client_seat_in_use(client, seat)) return;
    chat_outbox_add(&client->chat, seat, text, &client->confirmed.cues);
    chat_outbox_send(&client->chat, &client->connection);
}

bool client_has_emotes(const Client *client) {
    return client->connection.welcome.protocol >= 2;
}

void client_wish_outfit(Client *client, int32_t seat, Outfit wish) {
    if (client_seat_in_use(client, seat)) outfit_sync_wish(&client->outfits, seat, wish);
}

void client_emote(Client *client, int32_t seat, Emote emote) {
    if (!client->connection.welcomed || !client_seat_in_use(client, seat) ||
        client->now < client->next_emote_at[seat])
        return;
    client->next_emote_at[seat] = client->now + EMOTE_INTERVAL;
    request(client, &(Message){.type = MESSAGE_EMOTE, .seat = seat, .emote = emote});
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
    if (client->receiver.snapshots.count == 0) return NULL;
    if (is_in_play(client)) {
        Micros silence = now - client->receiver.newest_came_at;
        SceneSources sources = {
            .snapshots = &client->receiver.snapshots,
            .clocks = &client->clocks,
            .reconciler = &client->reconciler,
            .preview = &client->preview,
            .is_predicting = client->predicts && silence < MATCH_CLOCK_SILENCE_LIMIT,
        };
        scene_build(&client->builder, &sources, &client->confirmed, &client->stats, now);
    }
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
                                  .interpolation_delay = old->interpolation_delay,
                                  .input_delay_ticks = old->input_delay_ticks};
    client->counted = transport_stats(client->connection.transport);
}

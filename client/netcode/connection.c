#include "netcode/connection.h"

#include "base/text.h"
#include "netcode/download.h"
#include "netcode/snapshot_receive.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Snapshots come all the time, so their silence soon means that the path has changed. The answers
 * to a hello are reliable messages, whose resends can take much longer. */
#define PLAY_SILENCE (3 * SECOND)
#define JOIN_SILENCE (12 * SECOND)
#define RETRY_PAUSE (250 * MILLISECOND)

enum { FIRST_ATTEMPTS = 3, MIN_RECONNECT_S = 10, MAX_RECONNECT_S = 300 };

void server_connection_send(Client *client, const Message *message) {
    if (!client->connected) return;
    EncodedMessage encoded;
    if (!message_encode(&encoded, message, client_protocol(client))) return;
    transport_send(client->transport, client->peer, CHANNEL_RELIABLE, encoded.bytes, encoded.size);
}

static void hang_up(Client *client) {
    if (client->peer != NO_PEER) transport_disconnect(client->transport, client->peer);
    client->peer = NO_PEER;
    client->connected = client->welcomed = false;
    download_abandon(client);
}

void server_connection_close(Client *client, Goodbye reason, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(client->failure.sentence, sizeof client->failure.sentence, format, args);
    va_end(args);
    client->failure.reason = reason;
    if (client->welcomed) server_connection_send(client, &(Message){.type = MESSAGE_LEAVE});
    hang_up(client);
    client->state = CLIENT_CLOSED;
}

void server_connection_connect(Client *client) {
    client->peer = transport_connect(client->transport, client->config.server, client->now);
    if (client->peer == NO_PEER)
        server_connection_close(client, GOODBYE_OTHER,
                                "The system gave no socket to connect with.");
}

static void say_hello(Client *client) {
    Message message = {
        .type = MESSAGE_HELLO,
        .hello = {.protocol_min = PROTOCOL_MIN,
                  .protocol_max = PROTOCOL_MAX,
                  .rules_version = client->config.rules_version,
                  .spectate = client->config.spectate},
    };
    Hello *hello = &message.hello;
    memcpy(hello->token, client->token, sizeof hello->token);
    memcpy(hello->has_seat, client->seat_in_use, sizeof hello->has_seat);
    memcpy(hello->names, client->config.names, sizeof hello->names);
    text_copy(hello->password, sizeof hello->password, client->config.password);
    server_connection_send(client, &message);
    for (int seat = 0; seat < MAX_SEATS; seat++) client->seat_answers_due[seat] = 1;
    client->asked_at = client->last_heard = client->now;
    client->round_trip_guess = NEVER;
}

void server_connection_trust(Client *client) {
    if (client->state != CLIENT_CHECKING_KEY) return;
    client->trusted = true;
    client->state = CLIENT_JOINING;
    if (client->connected)
        say_hello(client);
    else
        server_connection_connect(client);
}

static void on_connected(Client *client) {
    PublicKey key = transport_peer_info(client->transport, client->peer).key;
    client->connected = true;
    if (!client->trusted) {
        client->key = key;
        client->state = CLIENT_CHECKING_KEY;
    } else if (memcmp(&key, &client->key, sizeof key) == 0) {
        say_hello(client);
    } else {
        server_connection_close(
            client, GOODBYE_OTHER,
            "The server now answers with another key, so the game did not rejoin it.");
    }
}

static void fail_to_join(Client *client, DropReason reason) {
    NetAddress server = client->config.server;
    if (reason == DROP_REFUSED)
        server_connection_close(
            client, GOODBYE_FULL,
            "The server is full, or has too many connections from your address.");
    else if (reason == DROP_NO_ANSWER)
        server_connection_close(
            client, GOODBYE_OTHER,
            "No answer from %s. Check the address, that the server is running, and that "
            "its port is open for UDP (in Docker, %u/udp).",
            address_text(server).text, server.port);
    else if (++client->failed_attempts >= FIRST_ATTEMPTS)
        server_connection_close(client, GOODBYE_OTHER,
                                "The connection to %s broke before you were in (%s).",
                                address_text(server).text, drop_reason_name(reason));
}

static void on_lost(Client *client, DropReason reason) {
    hang_up(client);
    client->next_attempt = client->now + RETRY_PAUSE;
    if (client->state == CLIENT_CHECKING_KEY) return; /* the server would not wait for the answer */
    if (!client->was_ever_welcomed) {
        fail_to_join(client, reason);
        return;
    }
    client->state = CLIENT_RECONNECTING;
    int32_t patience_s = int_clamp(client->welcome.grace_s, MIN_RECONNECT_S, MAX_RECONNECT_S);
    if (client->give_up_at == NEVER) client->give_up_at = client->now + patience_s * SECOND;
    if (client->now >= client->give_up_at)
        server_connection_close(client, GOODBYE_OTHER, "The connection to the server was lost.");
}

static void on_welcome(Client *client, const Welcome *welcome) {
    if (welcome->protocol < PROTOCOL_MIN || welcome->protocol > PROTOCOL_MAX) {
        server_connection_close(client, GOODBYE_VERSION,
                                "The server speaks another version of the game.");
        return;
    }
    bool was_told = client->was_ever_welcomed && !client->predicts;
    client->predicts = welcome->rules_version == client->config.rules_version;
    if (!client->predicts && !was_told)
        cues_add(&client->confirmed.cues,
                 &(Cue){.kind = CUE_CHAT,
                        .body = NO_SLOT,
                        .other = NO_SLOT,
                        .text = "This server has other rules of motion than your game, so "
                                "prediction is off and your moves show late. Update to match it."});
    client->stats.reconnects += client->was_ever_welcomed;
    client->welcome = *welcome;
    client->welcomed = client->was_ever_welcomed = true;
    client->round_trip_guess = client->now - client->asked_at;
    client->confirmed.scoreboard = (ScoreboardReplica){0};
}

static void on_seat(Client *client, int32_t seat, int32_t slot) {
    int32_t *due = &client->seat_answers_due[seat];
    *due = int_max(*due - 1, 0);
    if (*due > 0) return;
    client->seat_in_use[seat] = slot != NO_SLOT;
    client->confirmed.scene.own_slots[seat] = slot;
}

static void on_match_message(Client *client, const Message *message) {
    confirmed_apply_message(&client->confirmed, message);
    replay_add_message(&client->replay, message);
}

static void on_message(Client *client, const Message *message) {
    if (message->type == MESSAGE_GOODBYE) {
        const char *sentence = message->goodbye.sentence;
        client->welcomed = false;
        server_connection_close(client, message->goodbye.reason, "%s",
                                *sentence ? sentence : "The server closed the connection.");
    } else if (!client->welcomed) {
        if (message->type == MESSAGE_WELCOME) on_welcome(client, &message->welcome);
    } else if (message->type == MESSAGE_SEAT) {
        on_seat(client, message->seat, message->slot);
    } else if (message->type == MESSAGE_STAGE_OFFER) {
        download_begin(client, &message->offer);
    } else if (message->type == MESSAGE_STAGE_PIECE) {
        download_add(client, message->piece.bytes, message->piece.size);
    } else if (message_is_broadcast(message->type)) {
        on_match_message(client, message);
    }
}

static void on_received(Client *client, const TransportEvent *event) {
    if (!client->trusted) return;
    client->last_heard = client->now;
    if (event->channel == CHANNEL_UNRELIABLE) {
        snapshot_receive(client, event->data, event->size);
        return;
    }
    Stream packet = stream_reader(event->data, event->size);
    Message message;
    MessageResult result;
    while (client->connected && message_next(&packet, client_protocol(client), &message, &result)) {
        if (result == MESSAGE_READ) on_message(client, &message);
        client->stats.malformed += result == MESSAGE_MALFORMED;
    }
}

static bool has_gone_silent(const Client *client) {
    Micros limit = client_is_in_play(client) ? PLAY_SILENCE : JOIN_SILENCE;
    return client->connected && client->trusted && client->now - client->last_heard > limit;
}

void server_connection_update(Client *client) {
    TransportEvent event;
    while (transport_poll(client->transport, client->now, &event)) {
        if (event.peer != client->peer) continue;
        if (event.kind == TRANSPORT_CONNECTED) {
            on_connected(client);
        } else if (event.kind == TRANSPORT_RECEIVED) {
            on_received(client, &event);
        } else {
            client->peer = NO_PEER;
            on_lost(client, event.reason);
        }
    }
    if (has_gone_silent(client)) on_lost(client, DROP_TIMEOUT);
    bool may_retry = client->state != CLIENT_CLOSED && client->state != CLIENT_CHECKING_KEY;
    if (client->peer == NO_PEER && may_retry && client->now >= client->next_attempt)
        server_connection_connect(client);
}

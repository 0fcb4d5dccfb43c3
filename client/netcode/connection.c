#include "netcode/connection.h"

#include "base/text.h"
#include "net/secret.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Snapshots come all the time, so their silence soon means that the path has changed. The answers
 * to a hello are reliable messages, whose resends can take much longer. */
#define PLAY_SILENCE (3 * SECOND)
#define JOIN_SILENCE (12 * SECOND)
#define RETRY_PAUSE (250 * MILLISECOND)

enum { FIRST_ATTEMPTS = 3, MAX_BARREN_WELCOMES = 3, MIN_RECONNECT_S = 10, MAX_RECONNECT_S = 300 };

void server_connection_send(const ServerConnection *connection, const Message *message) {
    if (!connection->connected) return;
    EncodedMessage encoded;
    if (!message_encode(&encoded, message, server_connection_protocol(connection))) return;
    transport_send(connection->transport, connection->peer, CHANNEL_RELIABLE, encoded.bytes,
                   encoded.size);
}

static void hang_up(ServerConnection *connection) {
    if (connection->peer != NO_PEER) transport_disconnect(connection->transport, connection->peer);
    connection->peer = NO_PEER;
    connection->connected = connection->welcomed = false;
}

void server_connection_close(ServerConnection *connection, Goodbye reason, const char *format,
                             ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(connection->failure.sentence, sizeof connection->failure.sentence, format, args);
    va_end(args);
    connection->failure.reason = reason;
    if (connection->welcomed) server_connection_send(connection, &(Message){.type = MESSAGE_LEAVE});
    hang_up(connection);
    connection->state = CLIENT_CLOSED;
}

static void attempt_to_connect(ServerConnection *connection, Micros now) {
    connection->peer = transport_connect(connection->transport, connection->config->server, now);
    if (connection->peer == NO_PEER)
        server_connection_close(connection, GOODBYE_OTHER,
                                "The system gave no socket to connect with.");
}

void server_connection_open(ServerConnection *connection, Transport *transport,
                            const ClientConfig *config, LocalSeats *seats, Micros now) {
    *connection = (ServerConnection){
        .transport = transport, .config = config, .seats = seats, .give_up_at = NEVER};
    connection->room = config->room;
    memcpy(connection->token, config->token, TOKEN_SIZE);
    if (memcmp(connection->token, (uint8_t[TOKEN_SIZE]){0}, TOKEN_SIZE) == 0)
        secret_generate(connection->token, TOKEN_SIZE);
    attempt_to_connect(connection, now);
}

/* A 1.0 server skips it, as it does any message that it does not know. */
static void prove_key(const ServerConnection *connection) {
    PeerInfo info = transport_peer_info(connection->transport, connection->peer);
    Message message = {.type = MESSAGE_PROOF};
    if (player_proof_make(message.proof, &connection->config->secret, &info))
        server_connection_send(connection, &message);
}

static void say_hello(ServerConnection *connection, Micros now) {
    prove_key(connection);
    Message message = {
        .type = MESSAGE_HELLO,
        .hello = {.protocol_min = PROTOCOL_MIN,
                  .protocol_max = PROTOCOL_MAX,
                  .rules_version = connection->config->rules_version,
                  .spectate = connection->config->spectate},
    };
    Hello *hello = &message.hello;
    memcpy(hello->token, connection->token, sizeof hello->token);
    hello->room = connection->room;
    /* Asking for no seat makes a 1.0 server refuse a list, and not seat us in its game. */
    if (hello->room.purpose != ROOM_LIST)
        memcpy(hello->has_seat, connection->seats->in_use, sizeof hello->has_seat);
    memcpy(hello->names, connection->config->names, sizeof hello->names);
    text_copy(hello->password, sizeof hello->password, connection->config->password);
    server_connection_send(connection, &message);
    for (int seat = 0; seat < MAX_SEATS; seat++) connection->seats->answers_due[seat] = 1;
    connection->asked_at = connection->last_heard = now;
    connection->round_trip_guess = NEVER;
}

void server_connection_trust(ServerConnection *connection, Micros now) {
    if (connection->state != CLIENT_CHECKING_KEY) return;
    connection->trusted = true;
    connection->state = CLIENT_JOINING;
    if (connection->connected)
        say_hello(connection, now);
    else
        attempt_to_connect(connection, now);
}

static void on_connected(ServerConnection *connection, Micros now) {
    PublicKey key = transport_peer_info(connection->transport, connection->peer).key;
    connection->connected = true;
    if (!connection->trusted) {
        connection->key = key;
        connection->state = CLIENT_CHECKING_KEY;
    } else if (memcmp(&key, &connection->key, sizeof key) == 0) {
        say_hello(connection, now);
    } else {
        server_connection_close(
            connection, GOODBYE_OTHER,
            "The server now answers with another key, so the game did not rejoin it.");
    }
}

static void fail_to_join(ServerConnection *connection, DropReason reason) {
    NetAddress server = connection->config->server;
    if (reason == DROP_REFUSED)
        server_connection_close(
            connection, GOODBYE_FULL,
            "The server is full, or has too many connections from your address.");
    else if (server.port == 0) /* a page, whose transport knows the way by itself */
        server_connection_close(
            connection, GOODBYE_OTHER,
            "The server does not answer. It may have stopped, or you may be offline.");
    else if (reason == DROP_NO_ANSWER)
        server_connection_close(
            connection, GOODBYE_OTHER,
            "No answer from %s. Check the address, that the server is running, and that "
            "its port is open for UDP (in Docker, %u/udp).",
            address_text(server).text, server.port);
    else if (++connection->failed_attempts >= FIRST_ATTEMPTS)
        server_connection_close(connection, GOODBYE_OTHER,
                                "The connection to %s broke before you were in (%s).",
                                address_text(server).text, drop_reason_name(reason));
}

static void on_lost(ServerConnection *connection, DropReason reason, Micros now) {
    hang_up(connection);
    connection->next_attempt = now + RETRY_PAUSE;
    /* The server tired of waiting for the player. Trusting its key will connect again. */
    if (connection->state == CLIENT_CHECKING_KEY) return;
    if (!connection->was_ever_welcomed) {
        fail_to_join(connection, reason);
        return;
    }
    connection->state = CLIENT_RECONNECTING;
    int32_t patience_s = int_clamp(connection->welcome.grace_s, MIN_RECONNECT_S, MAX_RECONNECT_S);
    if (connection->give_up_at == NEVER) connection->give_up_at = now + patience_s * SECOND;
    if (now >= connection->give_up_at)
        server_connection_close(connection, GOODBYE_OTHER,
                                "The connection to the server was lost.");
}

bool server_connection_take_event(ServerConnection *connection, const TransportEvent *event,
                                  Micros now) {
    if (event->peer != connection->peer) return false;
    if (event->kind == TRANSPORT_CONNECTED) {
        on_connected(connection, now);
    } else if (event->kind != TRANSPORT_RECEIVED) {
        connection->peer = NO_PEER;
        on_lost(connection, event->reason, now);
    } else if (connection->trusted) {
        connection->last_heard = now;
        return true;
    }
    return false;
}

static void close_for_lack_of_rooms(ServerConnection *connection) {
    server_connection_close(connection, GOODBYE_NO_ROOMS,
                            "This server runs Ringout 1.0, which has no rooms. Join it by its "
                            "address alone.");
}

bool server_connection_take_welcome(ServerConnection *connection, const Welcome *welcome,
                                    Micros now) {
    if (welcome->protocol < PROTOCOL_MIN || welcome->protocol > PROTOCOL_MAX) {
        server_connection_close(connection, GOODBYE_VERSION,
                                "The server speaks another version of the game.");
        return false;
    }
    connection->welcome = *welcome;
    connection->welcomed = connection->was_ever_welcomed = true;
    connection->round_trip_guess = now - connection->asked_at;
    /* The server starts its grace time anew at each drop, and so does our patience, unless the link
     * carries nothing but welcomes. */
    if (++connection->barren_welcomes <= MAX_BARREN_WELCOMES) connection->give_up_at = NEVER;
    if (welcome->protocol < 2 && !room_request_is_for_main(&connection->room))
        close_for_lack_of_rooms(connection);
    return connection->welcomed;
}

void server_connection_take_goodbye(ServerConnection *connection, Goodbye reason,
                                    const char *sentence) {
    connection->welcomed = false; /* so that closing sends no MESSAGE_LEAVE */
    if (connection->room.purpose == ROOM_LIST && reason == GOODBYE_MISBEHAVED)
        close_for_lack_of_rooms(connection);
    else
        server_connection_close(connection, reason, "%s",
                                *sentence ? sentence : "The server closed the connection.");
}

void server_connection_note_progress(ServerConnection *connection) {
    connection->barren_welcomes = 0;
    connection->give_up_at = NEVER;
}

void server_connection_set_playing(ServerConnection *connection) {
    connection->state = CLIENT_PLAYING;
    server_connection_note_progress(connection);
}

void server_connection_check_timers(ServerConnection *connection, bool expects_snapshots,
                                    Micros now) {
    Micros silence_limit = expects_snapshots ? PLAY_SILENCE : JOIN_SILENCE;
    if (connection->connected && connection->trusted &&
        now - connection->last_heard > silence_limit)
        on_lost(connection, DROP_TIMEOUT, now);
    bool may_retry = connection->state != CLIENT_CLOSED && connection->state != CLIENT_CHECKING_KEY;
    if (connection->peer == NO_PEER && may_retry && now >= connection->next_attempt)
        attempt_to_connect(connection, now);
}

/* connection.h: getting into a server's game and staying in it.
 *
 * It connects, waits for the player to trust the server's key, says hello, and reconnects when the
 * link is lost. It knows nothing of stages or snapshots: its owner watches `welcomed` to learn that
 * the link has gone. */
#pragma once

#include "net/transport.h"
#include "netcode/client_config.h"
#include "netcode/client_state.h"
#include "netcode/local_seats.h"
#include "wire/message.h"

typedef struct {
    /* These are borrowed. The hello is made from the config and the seats. */
    Transport *transport;
    const ClientConfig *config;
    LocalSeats *seats;

    ClientState state;
    ClientFailure failure;
    PeerId peer; /* NO_PEER between attempts */
    bool connected, trusted, welcomed, was_ever_welcomed;
    PublicKey key;
    uint8_t token[TOKEN_SIZE]; /* lets the server give us our seats back after a reconnect */
    RoomRequest room;          /* where the next hello asks to go */
    Welcome welcome;
    int32_t failed_attempts;
    int32_t barren_welcomes; /* in a row, that neither a piece of a map nor a snapshot followed */
    Micros next_attempt, give_up_at, last_heard;
    Micros asked_at; /* when we last sent something that the server answers at once */
    Micros round_trip_guess;
} ServerConnection;

/* Starts to connect. */
void server_connection_open(ServerConnection *connection, Transport *transport,
                            const ClientConfig *config, LocalSeats *seats, Micros now);
void server_connection_trust(ServerConnection *connection, Micros now);

/* Takes an event of the transport. Returns true if it is a packet for the caller to read. */
bool server_connection_take_event(ServerConnection *connection, const TransportEvent *event,
                                  Micros now);

/* Returns false, having closed the connection, if the server's protocol is not one of ours. */
bool server_connection_take_welcome(ServerConnection *connection, const Welcome *welcome,
                                    Micros now);
void server_connection_take_goodbye(ServerConnection *connection, Goodbye reason,
                                    const char *sentence);

/* For each piece of a map, which shows that the link carries more than a handshake. */
void server_connection_note_progress(ServerConnection *connection);

/* For the first good snapshot of a stage. */
void server_connection_set_playing(ServerConnection *connection);

/* Drops a link that has gone silent, and connects again when an attempt is due. */
void server_connection_check_timers(ServerConnection *connection, bool expects_snapshots,
                                    Micros now);

/* The connection's protocol version. Until the welcome names it, the newest is assumed. */
static inline uint32_t server_connection_protocol(const ServerConnection *connection) {
    return connection->welcomed ? connection->welcome.protocol : PROTOCOL_MAX;
}

/* Sends reliably. It does nothing while there is no link, or if the protocol lacks the message. */
void server_connection_send(const ServerConnection *connection, const Message *message);

/* Closes for good, with a sentence for the player. */
void server_connection_close(ServerConnection *connection, Goodbye reason, const char *format, ...)
    PRINTF_LIKE(3, 4);

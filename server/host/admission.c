#include "host/admission.h"

#include "base/text.h"
#include "host/chat.h"
#include "host/discipline.h"
#include "net/secret.h"

#include <stdio.h>
#include <string.h>

_Static_assert((int)PROOF_SIZE == (int)PLAYER_PROOF_SIZE, "a message holds a proof");

static const Rate GUESS_RATE = {.interval = 15 * SECOND, .burst = 5};
static const Rate REFUSAL_REPORT_RATE = {.interval = SECOND, .burst = 10};

typedef struct {
    Goodbye reason;
    char sentence[SENTENCE_SIZE];
} Refusal;

static bool refuse(Refusal *refusal, Goodbye reason, const char *sentence) {
    refusal->reason = reason;
    text_copy(refusal->sentence, sizeof refusal->sentence, sentence);
    return false;
}

static int32_t seats_wanted(const Hello *hello) {
    int32_t count = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) count += hello->has_seat[seat];
    return count;
}

static bool hello_is_acceptable(const Admission *admission, IpAddress ip, const Hello *hello,
                                Refusal *refusal) {
    if (hello->protocol_min > PROTOCOL_MAX)
        return refuse(refusal, GOODBYE_VERSION,
                      "This server runs Ringout " RINGOUT_VERSION
                      ", which is too old for your version of the game.");
    if (hello->protocol_max < PROTOCOL_MIN)
        return refuse(refusal, GOODBYE_VERSION,
                      "Your version of the game is too old for this server, which runs "
                      "Ringout " RINGOUT_VERSION ".");
    refusal->reason = GOODBYE_BANNED;
    return !admission->hooks->is_banned ||
           !admission->hooks->is_banned(admission->hooks->context, ip, refusal->sentence);
}

/* Works out who has come. `couch` is the one that they come back to, or NULL. */
static bool person_is_welcome(const Admission *admission, const Connection *connection,
                              const Couch *couch, Person *person, Micros now, Refusal *refusal) {
    Recognition known = {.known_since = NEVER};
    if (admission->hooks->recognise)
        admission->hooks->recognise(admission->hooks->context, connection->player_id, &known);
    if (known.known_since == NEVER) known.known_since = couch ? couch->known_since : now;
    *person = (Person){.id = connection->player_id,
                       .address = connection->address,
                       .known_since = known.known_since,
                       .is_moderator = known.is_moderator};
    if (known.is_banned) return refuse(refusal, GOODBYE_BANNED, known.ban_sentence);
    bool keeps_its_key = couch && memcmp(&couch->id, &person->id, sizeof couch->id) == 0;
    if (known.is_locked_out && !keeps_its_key)
        return refuse(
            refusal, GOODBYE_OTHER,
            player_id_is_set(person->id)
                ? "This server is locked: only those who have played here before can join."
                : "This server is locked, and your game has no key to be known by. That needs "
                  "Ringout 1.1 or later.");
    refusal->reason = GOODBYE_KICKED;
    return !discipline_keeps_out(&admission->commons->kicks, person, "server", now,
                                 refusal->sentence);
}

static bool asks_for_seats_here(const Admission *admission, const Hello *hello, Refusal *refusal) {
    /* A server with rooms has already chosen this host for the hello. */
    if (admission->config->code[0] == '\0' && !room_request_is_for_main(&hello->room))
        return refuse(refusal, GOODBYE_NO_ROOMS,
                      "This server has no rooms. Join it by its address alone.");
    if (seats_wanted(hello) == 0)
        return refuse(refusal, GOODBYE_MISBEHAVED, "Your game asked for no seat.");
    return true;
}

static bool is_welcome_in_room(const Admission *admission, const Person *person, Micros now,
                               Refusal *refusal) {
    refusal->reason = GOODBYE_KICKED;
    return person->is_moderator || !discipline_keeps_out(&admission->seating->kicks, person, "room",
                                                         now, refusal->sentence);
}

static bool knows_password(const Admission *admission, AddressLimits *limits, const Hello *hello,
                           Micros now, Refusal *refusal) {
    if (admission->config->password[0] == '\0') return true;
    if (hello->password[0] == '\0')
        return refuse(refusal, GOODBYE_WRONG_PASSWORD, "This server needs a password.");
    if (!rate_limit_has_one(&limits->guesses, GUESS_RATE, now))
        return refuse(refusal, GOODBYE_TOO_MANY_GUESSES,
                      "Too many wrong passwords came from your address. Try again in a minute.");
    /* Both are padded with zeros, so the whole buffers can be compared in constant time. */
    if (secret_equal(hello->password, admission->config->password, PASSWORD_SIZE)) return true;
    rate_limit_take(&limits->guesses, GUESS_RATE, now);
    return refuse(refusal, GOODBYE_WRONG_PASSWORD, "That password is wrong.");
}

static bool may_enter(const Admission *admission, AddressLimits *limits, const Hello *hello,
                      Micros now, Refusal *refusal) {
    if (admission->state != ADMISSION_OPEN)
        return refuse(refusal, GOODBYE_SHUTDOWN, "The server is shutting down.");
    return knows_password(admission, limits, hello, now, refusal);
}

static bool may_join(const Admission *admission, AddressLimits *limits, const Hello *hello,
                     Micros now, Refusal *refusal) {
    if (!may_enter(admission, limits, hello, now, refusal)) return false;
    if (seating_has_room(admission->seating, seats_wanted(hello), hello->spectate)) return true;
    refusal->reason = GOODBYE_FULL;
    const HostConfig *config = admission->config;
    snprintf(refusal->sentence, sizeof refusal->sentence, "The %s is full%s.",
             config->code[0]         ? "room"
             : config->max_rooms > 0 ? "main room"
                                     : "server",
             hello->spectate ? ": it has no room for a spectator" : "");
    return false;
}

/* Each join costs a download and lines in the log, and starts with fresh rate limits. So an address
 * may join only as often as its share of connections would need to on the worst of links. `couch`
 * is NULL for a newcomer. */
static bool address_has_room(const Admission *admission, AddressLimits *limits, const Couch *couch,
                             Micros now, Refusal *refusal) {
    int32_t share = int_max(admission->config->max_per_address, 1);
    bool is_there = couch && ip_key_equal(ip_key(couch->address.ip), limits->key);
    if (!is_there && seating_couches_on_server_at(admission->seating, limits->key) >= share)
        return refuse(refusal, GOODBYE_ADDRESS_FULL,
                      "Too many players from your address are on this server already.");
    Rate rate = {.interval = 5 * SECOND / share, .burst = 8 + 2 * share};
    if (!rate_limit_take(&limits->joins, rate, now))
        return refuse(refusal, GOODBYE_ADDRESS_FULL,
                      "Your address has joined too often. Try again in a few seconds.");
    return true;
}

static void welcome(Admission *admission, Connection *connection, const Hello *hello) {
    Message message = {
        .type = MESSAGE_WELCOME,
        .welcome = {.protocol = connection->protocol,
                    .rules_version = RULES_VERSION,
                    .grace_s = admission->config->reconnect_grace_s},
    };
    text_copy(message.welcome.server_name, sizeof message.welcome.server_name,
              admission->config->name);
    connection_send(connection, &message);
    connection->shares_rules = hello->rules_version == RULES_VERSION;
    broadcast_catch_up(admission->broadcast, connection);
}

/* A couch that comes back may have gained or lost seats that the server never heard of. */
static bool take_seats(Seating *seating, Couch *couch, const Hello *hello) {
    bool seated = false;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (!hello->has_seat[seat])
            seating_remove_seat(seating, couch, seat, "left");
        else
            seated |= seating_add_seat(seating, couch, seat, hello->names[seat], hello->spectate);
    }
    return seated;
}

/* A client that shares no version with us gets the nearest, for its goodbye. */
static uint32_t highest_shared_protocol(const Hello *hello) {
    if (hello->protocol_max < PROTOCOL_MIN) return PROTOCOL_MIN;
    return hello->protocol_max < PROTOCOL_MAX ? hello->protocol_max : PROTOCOL_MAX;
}

bool admission_take_proof(Connection *connection, const uint8_t proof[PROOF_SIZE]) {
    PeerInfo info = transport_peer_info(connection->transport, connection->peer);
    if (!player_id_is_set(connection->player_id) &&
        player_proof_check(proof, &info, &connection->player_id))
        return true;
    connection_say_goodbye(connection, GOODBYE_MISBEHAVED,
                           "Your game's proof of its key is not for this connection.");
    return false;
}

void admission_refuse(Admission *admission, Connection *connection, const Hello *hello,
                      Goodbye reason, const char *sentence, Micros now) {
    IpAddress ip = connection->address.ip;
    AddressLimits *limits = address_limits_find(&admission->commons->addresses, ip, now);
    if (ip_is_loopback(ip) || rate_limit_take(&limits->refusals, REFUSAL_REPORT_RATE, now))
        hooks_report(admission->hooks, (HostEvent){.kind = HOST_REFUSED,
                                                   .slot = NO_SLOT,
                                                   .address = connection->address,
                                                   .id = connection->player_id,
                                                   .name = hello->names[0],
                                                   .text = sentence});
    connection_say_goodbye(connection, reason, sentence);
}

bool admission_screen(Admission *admission, Connection *connection, const Hello *hello,
                      Micros now) {
    IpAddress ip = connection->address.ip;
    AddressLimits *limits = address_limits_find(&admission->commons->addresses, ip, now);
    connection->protocol = highest_shared_protocol(hello);
    Refusal refusal = {0};
    Person person;
    if (hello_is_acceptable(admission, ip, hello, &refusal) &&
        person_is_welcome(admission, connection, NULL, &person, now, &refusal) &&
        may_enter(admission, limits, hello, now, &refusal))
        return true;
    admission_refuse(admission, connection, hello, refusal.reason, refusal.sentence, now);
    return false;
}

bool admission_greet(Admission *admission, Connection *connection, const Hello *hello, Micros now) {
    Seating *seating = admission->seating;
    IpAddress ip = connection->address.ip;
    AddressLimits *limits = address_limits_find(&admission->commons->addresses, ip, now);
    Couch *couch = seating_with_token(seating, hello->token);
    connection->protocol = highest_shared_protocol(hello);
    Refusal refusal = {0};
    Person person;
    if (!hello_is_acceptable(admission, ip, hello, &refusal) ||
        !person_is_welcome(admission, connection, couch, &person, now, &refusal) ||
        !is_welcome_in_room(admission, &person, now, &refusal) ||
        !asks_for_seats_here(admission, hello, &refusal) ||
        (!couch && !may_join(admission, limits, hello, now, &refusal)) ||
        (!ip_is_loopback(ip) && !address_has_room(admission, limits, couch, now, &refusal))) {
        admission_refuse(admission, connection, hello, refusal.reason, refusal.sentence, now);
        return false;
    }
    if (!couch) couch = seating_create(seating, hello->token);
    couch->id = person.id;
    couch->known_since = person.known_since;
    couch->is_moderator = person.is_moderator;
    transport_keep(connection->transport, connection->peer);
    welcome(admission, connection, hello);
    seating_attach(seating, couch, connection);
    chat_resume(couch);
    if (take_seats(seating, couch, hello)) return true;
    seating_dismiss(seating, couch, GOODBYE_FULL, "The server is full.");
    return false;
}

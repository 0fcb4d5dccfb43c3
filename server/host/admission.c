#include "host/admission.h"

#include "base/text.h"
#include "net/secret.h"

#include <stdio.h>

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

static bool asks_for_seats_here(const Admission *admission, const Hello *hello, Refusal *refusal) {
    /* A server with rooms has already chosen this host for the hello. */
    if (admission->config->code[0] == '\0' && !room_request_is_for_main(&hello->room))
        return refuse(refusal, GOODBYE_NO_ROOMS,
                      "This server has no rooms. Join it by its address alone.");
    if (seats_wanted(hello) == 0)
        return refuse(refusal, GOODBYE_MISBEHAVED, "Your game asked for no seat.");
    return true;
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

static int32_t couches_at(const Admission *admission, IpKey key) {
    const HostCommons *commons = admission->commons;
    return commons->count_couches_at ? commons->count_couches_at(commons->context, key)
                                     : seating_couches_at(admission->seating, key);
}

/* Each join costs a download and lines in the log, and starts with fresh rate limits. So an address
 * may join only as often as its share of connections would need to on the worst of links. `couch`
 * is NULL for a newcomer. */
static bool address_has_room(const Admission *admission, AddressLimits *limits, const Couch *couch,
                             Micros now, Refusal *refusal) {
    int32_t share = int_max(admission->config->max_per_address, 1);
    bool is_there = couch && ip_key_equal(ip_key(couch->address.ip), limits->key);
    if (!is_there && couches_at(admission, limits->key) >= share)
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

void admission_refuse(Admission *admission, Connection *connection, const Hello *hello,
                      Goodbye reason, const char *sentence, Micros now) {
    IpAddress ip = connection->address.ip;
    AddressLimits *limits = address_limits_find(&admission->commons->addresses, ip, now);
    if (ip_is_loopback(ip) || rate_limit_take(&limits->refusals, REFUSAL_REPORT_RATE, now))
        hooks_report(admission->hooks, (HostEvent){.kind = HOST_REFUSED,
                                                   .slot = NO_SLOT,
                                                   .address = connection->address,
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
    if (hello_is_acceptable(admission, ip, hello, &refusal) &&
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
    if (!hello_is_acceptable(admission, ip, hello, &refusal) ||
        !asks_for_seats_here(admission, hello, &refusal) ||
        (!couch && !may_join(admission, limits, hello, now, &refusal)) ||
        (!ip_is_loopback(ip) && !address_has_room(admission, limits, couch, now, &refusal))) {
        admission_refuse(admission, connection, hello, refusal.reason, refusal.sentence, now);
        return false;
    }
    if (!couch) couch = seating_create(seating, hello->token);
    transport_keep(connection->transport, connection->peer);
    welcome(admission, connection, hello);
    seating_attach(seating, couch, connection);
    if (take_seats(seating, couch, hello)) return true;
    seating_dismiss(seating, couch, GOODBYE_FULL, "The server is full.");
    return false;
}

#include "host/admission.h"

#include "base/text.h"
#include "host/broadcast.h"
#include "host/connection.h"
#include "host/seating.h"
#include "net/secret.h"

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

static bool may_speak(const Host *host, IpAddress ip, const Hello *hello, Refusal *refusal) {
    if (hello->protocol_min > PROTOCOL_MAX)
        return refuse(refusal, GOODBYE_VERSION,
                      "This server runs Ringout " RINGOUT_VERSION
                      ", which is too old for your version of the game.");
    if (hello->protocol_max < PROTOCOL_MIN)
        return refuse(refusal, GOODBYE_VERSION,
                      "Your version of the game is too old for this server, which runs "
                      "Ringout " RINGOUT_VERSION ".");
    if (seats_wanted(hello) == 0)
        return refuse(refusal, GOODBYE_MISBEHAVED, "Your game asked for no seat.");
    refusal->reason = GOODBYE_BANNED;
    return !host->hooks.is_banned ||
           !host->hooks.is_banned(host->hooks.context, ip, refusal->sentence);
}

static bool knows_password(const Host *host, AddressLimits *limits, const Hello *hello,
                           Refusal *refusal) {
    if (host->config.password[0] == '\0') return true;
    if (hello->password[0] == '\0')
        return refuse(refusal, GOODBYE_WRONG_PASSWORD, "This server needs a password.");
    if (!rate_limit_has_one(&limits->guesses, GUESS_RATE, host->now))
        return refuse(refusal, GOODBYE_TOO_MANY_GUESSES,
                      "Too many wrong passwords came from your address. Try again in a minute.");
    /* Both are padded with zeros. */
    if (secret_equal(hello->password, host->config.password, PASSWORD_SIZE)) return true;
    rate_limit_take(&limits->guesses, GUESS_RATE, host->now);
    return refuse(refusal, GOODBYE_WRONG_PASSWORD, "That password is wrong.");
}

static bool may_join(const Host *host, AddressLimits *limits, const Hello *hello,
                     Refusal *refusal) {
    if (host->opening != HOST_OPEN)
        return refuse(refusal, GOODBYE_SHUTDOWN, "The server is shutting down.");
    if (!knows_password(host, limits, hello, refusal)) return false;
    if (!seating_has_room(host, seats_wanted(hello), hello->spectate))
        return refuse(refusal, GOODBYE_FULL,
                      hello->spectate ? "The server is full: it has no room for a spectator."
                                      : "The server is full.");
    return true;
}

/* Couches that are away count too, or one address could fill the server by dropping out. */
static int32_t couches_at(const Host *host, IpKey key) {
    int32_t count = 0;
    for (const Couch *couch = host->couches; couch < host->couches + MATCH_SLOTS; couch++)
        count += couch->in_use && ip_key_equal(ip_key(couch->address.ip), key);
    return count;
}

/* Each visit brings fresh allowances, a download and lines in the log. An address may make as many
 * as its share of connections would need on the worst of links. `couch` is NULL for a newcomer. */
static bool address_has_room(const Host *host, AddressLimits *limits, const Couch *couch,
                             Refusal *refusal) {
    int32_t share = int_max(host->config.max_per_address, 1);
    bool is_there = couch && ip_key_equal(ip_key(couch->address.ip), limits->key);
    if (!is_there && couches_at(host, limits->key) >= share)
        return refuse(refusal, GOODBYE_ADDRESS_FULL,
                      "Too many players from your address are on this server already.");
    Rate rate = {.interval = 5 * SECOND / share, .burst = 8 + 2 * share};
    if (!rate_limit_take(&limits->joins, rate, host->now))
        return refuse(refusal, GOODBYE_ADDRESS_FULL,
                      "Your address has joined too often. Try again in a few seconds.");
    return true;
}

static void welcome(Host *host, Connection *connection, const Hello *hello) {
    Message message = {
        .type = MESSAGE_WELCOME,
        .welcome = {.protocol = connection->protocol,
                    .rules_version = RULES_VERSION,
                    .grace_s = host->config.reconnect_grace_s},
    };
    text_copy(message.welcome.server_name, sizeof message.welcome.server_name, host->config.name);
    connection_send(host, connection, &message);
    connection->shares_rules = hello->rules_version == RULES_VERSION;
    broadcast_catch_up(host, connection);
}

/* A couch that comes back may have gained or lost seats that the server never heard of. */
static bool match_seats(Host *host, Couch *couch, const Hello *hello) {
    bool seated = false;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (!hello->has_seat[seat])
            seating_remove_seat(host, couch, seat, "left");
        else
            seated |= seating_add_seat(host, couch, seat, hello->names[seat], hello->spectate);
    }
    return seated;
}

void admission_greet(Host *host, Connection *connection, const Hello *hello) {
    IpAddress ip = connection->address.ip;
    AddressLimits *limits = address_limits_find(&host->addresses, ip, host->now);
    Couch *couch = seating_with_token(host, hello->token);
    Refusal refusal = {0};
    if (hello->protocol_max < PROTOCOL_MAX)
        connection->protocol =
            hello->protocol_max < PROTOCOL_MIN ? PROTOCOL_MIN : hello->protocol_max;
    if (!may_speak(host, ip, hello, &refusal) ||
        (!couch && !may_join(host, limits, hello, &refusal)) ||
        (!ip_is_loopback(ip) && !address_has_room(host, limits, couch, &refusal))) {
        if (ip_is_loopback(ip) ||
            rate_limit_take(&limits->refusals, REFUSAL_REPORT_RATE, host->now))
            host_report(host, (HostEvent){.kind = HOST_REFUSED,
                                          .slot = NO_SLOT,
                                          .address = connection->address,
                                          .name = hello->names[0],
                                          .text = refusal.sentence});
        connection_say_goodbye(host, connection, refusal.reason, refusal.sentence);
        return;
    }
    if (!couch) couch = seating_create(host, hello->token);
    transport_keep(host->transport, connection->peer);
    welcome(host, connection, hello);
    seating_attach(host, couch, connection);
    if (match_seats(host, couch, hello))
        connection_offer_stage(host, connection);
    else
        seating_dismiss(host, couch, GOODBYE_FULL, "The server is full.");
}

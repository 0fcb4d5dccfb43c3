#include "app/lan.h"

static const Micros CALL_INTERVAL = SECOND, FORGET_AFTER = 5 * SECOND;
/* A ping is timed when its answer is read, so just after a call the polls are quick. */
static const Micros SLOW_POLL = 50 * MILLISECOND;

static void note_answer(Lan *lan, const QueryAnswer *answer, Micros now) {
    LanServer *server = lan->servers, *end = lan->servers + lan->count;
    while (server < end && server->answer.info.instance != answer->info.instance) server++;
    if (server == lan->servers + MAX_LAN_SERVERS) return;
    /* A server on this machine answers at each of its addresses. Loopback is the one that lasts. */
    if (server < end && !address_equal(server->answer.address, answer->address) &&
        !ip_is_loopback(answer->address.ip))
        return;
    /* An answer that waited for a busy frame says nothing about the network. */
    Micros quickest = server < end ? server->answer.round_trip : NEVER;
    lan->count += server == end;
    *server = (LanServer){*answer, now};
    if (quickest < answer->round_trip) server->answer.round_trip = quickest;
}

static void forget_the_silent(Lan *lan, Micros now) {
    int kept = 0;
    for (int i = 0; i < lan->count; i++) {
        if (now - lan->servers[i].heard_at < FORGET_AFTER) lan->servers[kept++] = lan->servers[i];
    }
    lan->count = kept;
}

bool lan_start(Lan *lan) {
    lan->error.text[0] = '\0';
    lan->called_at = NEVER;
    lan->query = query_create(&lan->error);
    return lan->query != NULL;
}

void lan_stop(Lan *lan) {
    if (lan->query) query_destroy(lan->query);
    lan->query = NULL;
}

Micros lan_serve(Lan *lan, Micros now) {
    if (!lan->query) return NEVER;
    if (lan->called_at == NEVER || now - lan->called_at >= CALL_INTERVAL) {
        query_ask_lan(lan->query, now);
        lan->called_at = now;
    }
    for (QueryAnswer answer; query_poll(lan->query, now, &answer);) note_answer(lan, &answer, now);
    forget_the_silent(lan, now);
    return now + (now - lan->called_at < SLOW_POLL ? MILLISECOND : SLOW_POLL);
}

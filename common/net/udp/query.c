#include "net/udp/query.h"

#include "base/os/os.h"
#include "base/os/os_net.h"
#include "net/secret.h"
#include "net/udp/notice.h"
#include "net/udp/socket.h"

#include <stdlib.h>

#define ANSWER_TIMEOUT (10 * SECOND)
#define ASK_AGAIN_INTERVAL (250 * MILLISECOND)

/* Past MAX_REQUESTS, a new request replaces the oldest. */
enum { MAX_REQUESTS = 1024, MAX_INTERFACES = 128, MAX_DATAGRAMS_PER_POLL = 256 };

typedef struct {
    uint64_t token; /* random, except that token % MAX_REQUESTS is the request's index */
    NetAddress to;
    Micros sent_at;
    bool open, is_broadcast;
} Request;

struct Query {
    UdpSocket socket;
    size_t next_request;
    Request requests[MAX_REQUESTS];
};

static Query *create_at(NetAddress address, Error *error) {
    Query *query = calloc(1, sizeof *query);
    if (!query) {
        error_set(error, "out of memory");
        return NULL;
    }
    query->socket = socket_open(address, error);
    if (query->socket == NO_UDP_SOCKET) {
        free(query);
        return NULL;
    }
    return query;
}

Query *query_create(Error *error) {
    return create_at((NetAddress){.ip = IP_ANY_BOTH}, error);
}

void query_destroy(Query *query) {
    if (query) socket_close(query->socket);
    free(query);
}

static void ask(Query *query, NetAddress to, bool is_broadcast, Micros now) {
    uint64_t token;
    secret_generate(&token, sizeof token);
    token += query->next_request - token % MAX_REQUESTS;
    query->requests[query->next_request] = (Request){
        .token = token, .to = to, .sent_at = now, .open = true, .is_broadcast = is_broadcast};
    query->next_request = (query->next_request + 1) % MAX_REQUESTS;

    uint8_t data[NOTICE_MAX_SIZE];
    size_t size = notice_write(&(Notice){.kind = NOTICE_STATUS_REQUEST, .token = token}, data);
    socket_send(query->socket, to, data, size);
}

void query_ask(Query *query, NetAddress server, Micros now) {
    ask(query, server, false, now);
}

void query_ask_lan(Query *query, Micros now) {
    OsInterface interfaces[MAX_INTERFACES];
    size_t count = os_list_interfaces(interfaces, MAX_INTERFACES);
    os_udp_allow_broadcast(query->socket);
    for (int offset = 0; offset < DISCOVERY_PORT_COUNT; offset++) {
        uint16_t port = (uint16_t)(DEFAULT_PORT + offset);
        ask(query, (NetAddress){IP_LOOPBACK, port}, false, now);
        for (size_t i = 0; i < count; i++)
            if (interfaces[i].has_broadcast)
                ask(query, (NetAddress){ip_from_os(interfaces[i].broadcast), port}, true, now);
    }
}

static bool match(Query *query, const Notice *reply, NetAddress from, Micros now,
                  QueryAnswer *answer) {
    Request *request = &query->requests[reply->token % MAX_REQUESTS];
    if (reply->kind != NOTICE_STATUS_REPLY || !request->open || request->token != reply->token ||
        now - request->sent_at > ANSWER_TIMEOUT)
        return false;
    request->open = request->is_broadcast;
    *answer = (QueryAnswer){.address = request->is_broadcast ? from : request->to,
                            .round_trip = now - request->sent_at,
                            .info = reply->info};
    return true;
}

bool query_poll(Query *query, Micros now, QueryAnswer *answer) {
    for (int i = 0; i < MAX_DATAGRAMS_PER_POLL && socket_wait_readable(query->socket, 0); i++) {
        uint8_t data[NOTICE_MAX_SIZE];
        NetAddress from;
        Notice reply;
        size_t size = socket_receive(query->socket, &from, data, sizeof data);
        if (notice_read(&reply, data, size) && match(query, &reply, from, now, answer)) return true;
    }
    return false;
}

bool query_wait_for_status(NetAddress server, Micros timeout, QueryAnswer *answer, Error *error) {
    Query *query = create_at(address_facing(server), error);
    if (!query) return false;
    bool answered = false;
    Micros now = os_now();
    Micros deadline = now + timeout;
    Micros ask_at = now;
    do {
        if (now >= ask_at) {
            query_ask(query, server, now);
            ask_at = now + ASK_AGAIN_INTERVAL;
        }
        Micros wait = (ask_at < deadline ? ask_at : deadline) - now;
        socket_wait_readable(query->socket, wait > 0 ? (uint32_t)(wait / MILLISECOND + 1) : 0);
        now = os_now();
        answered = query_poll(query, now, answer);
    } while (!answered && now < deadline);
    query_destroy(query);
    return answered ||
           error_set(error,
                     "no answer from %s within %g s: is a server running, and is UDP port %d open?",
                     address_text(server).text, (double)timeout / (double)SECOND, server.port);
}

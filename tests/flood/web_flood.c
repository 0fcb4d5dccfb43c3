#include "flood/web_flood.h"

#include "net/secure/secure.h"
#include "net/udp/socket.h"
#include "net/web/dtls_record.h"
#include "sim/rng.h"
#include "web/browser.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define TURN (10 * MILLISECOND)

/* There are more HTTP clients than the server keeps. */
enum { STRANGERS = 101, STRANGER_HOMES = 8, CLIENTS = 6, HTTP_CLIENTS = 400, HTTP_PER_TURN = 2 };
enum { MESSAGES_PER_TURN = 25 };

typedef enum {
    STUN,
    STUN_GARBLED,
    HELLO_FIRST_PIECE,
    HELLO_GARBLED,
    HELLO_AND_VANISH,
    RECORD_JUNK,
    KIND_COUNT,
} Kind;

struct WebFlood {
    NetAddress udp, page;
    const char *user;
    Rng rng;
    uint64_t sent, http_opened;
    Micros due;
    UdpSocket sockets[STRANGERS];
    uint8_t cookies[STRANGERS][DTLS_COOKIE_SIZE];
    Transport *clients[CLIENTS];
    int http[HTTP_CLIENTS];
};

/* None is the players' address, since the server limits by address. */
static IpAddress home(int street, int number) {
    return IPV4(127, 0, (uint8_t)street, (uint8_t)(1 + number));
}

static Transport *create_client(int index) {
    IpAddress ip = home(3, index);
    switch (index % 3) {
    case 0: return secure_client_create(browser_garbler_create(ip));
    case 1: return secure_client_create(browser_data_channel_create(ip, ""));
    default: return secure_client_create(browser_websocket_create(ip, "198.18.1.1"));
    }
}

WebFlood *web_flood_create(uint16_t udp_port, uint16_t page_port, const char *user, Error *error) {
    error_set(error, "out of memory");
    WebFlood *flood = malloc(sizeof *flood);
    if (!flood) return NULL;
    *flood = (WebFlood){
        .udp = {IP_LOOPBACK, udp_port}, .page = {IP_LOOPBACK, page_port}, .user = user, .rng = {2}};
    os_allow_many_sockets();
    for (int i = 0; i < HTTP_CLIENTS; i++) flood->http[i] = -1;
    bool ok = true;
    for (int i = 0; ok && i < STRANGERS; i++) {
        flood->sockets[i] = socket_open((NetAddress){.ip = home(2, i % STRANGER_HOMES)}, error);
        ok = flood->sockets[i] != NO_UDP_SOCKET;
    }
    for (int i = 0; ok && i < CLIENTS; i++) {
        flood->clients[i] = create_client(i);
        ok = flood->clients[i] != NULL;
    }
    if (ok) return flood;
    web_flood_destroy(flood);
    return NULL;
}

void web_flood_destroy(WebFlood *flood) {
    if (!flood) return;
    for (int i = 0; i < STRANGERS; i++) socket_close(flood->sockets[i]);
    for (int i = 0; i < CLIENTS; i++) transport_destroy(flood->clients[i]);
    for (int i = 0; i < HTTP_CLIENTS; i++)
        if (flood->http[i] >= 0) close(flood->http[i]);
    free(flood);
}

static const uint8_t *latest_cookie(WebFlood *flood, size_t index) {
    uint8_t reply[DTLS_VERIFY_REQUEST_SIZE + 1];
    for (size_t size;
         (size = socket_receive(flood->sockets[index], &(NetAddress){0}, reply, sizeof reply));)
        if (size == DTLS_VERIFY_REQUEST_SIZE)
            memcpy(flood->cookies[index], reply + size - DTLS_COOKIE_SIZE, DTLS_COOKIE_SIZE);
    return flood->cookies[index];
}

void web_flood_send(WebFlood *flood) {
    size_t index = (size_t)(flood->sent % STRANGERS);
    Kind kind = (Kind)(flood->sent++ % KIND_COUNT);
    Rng *rng = &flood->rng;
    uint8_t data[BROWSER_HELLO_SIZE];
    const uint8_t *cookie = kind == HELLO_AND_VANISH ? latest_cookie(flood, index) : NULL;
    size_t size = kind <= STUN_GARBLED
                      ? browser_write_stun(data, flood->user)
                      : browser_write_hello(data, rng_next(rng), cookie, kind != HELLO_FIRST_PIECE);
    if (kind == STUN_GARBLED || kind == HELLO_GARBLED)
        data[rng_between(rng, 8, 40)] = (uint8_t)rng_next(rng);
    if (kind == RECORD_JUNK) {
        data[0] = (uint8_t)rng_between(rng, 20, 23);
        data[4] = (uint8_t)rng_between(rng, 0, 1);
    }
    socket_send(flood->sockets[index], flood->udp, data, size);
}

/* Each connects again as soon as the server has dropped it. */
static void misbehave(const WebFlood *flood, int index, Micros now) {
    static const uint8_t NONSENSE[8] = {0xFF};
    Transport *client = flood->clients[index];
    if (transport_stats(client).open_peers == 0)
        transport_connect(client, index % 3 == 2 ? flood->page : flood->udp, now);
    for (TransportEvent event; transport_poll(client, now, &event);) continue;
    for (int i = 0; i < MESSAGES_PER_TURN; i++) {
        transport_send(client, 0, (Channel)(i % CHANNEL_COUNT), NONSENSE, sizeof NONSENSE);
        transport_flush(client, now);
    }
}

/* The oldest connection makes way for a new one, and the newest says its piece. None ever reads. */
static void visit_page(WebFlood *flood) {
    static const char *const REQUESTS[] = {
        "",
        "GET / HTTP/1.1\r\nHost: never ends",
        "GET /ringout.wasm HTTP/1.1\r\n\r\nGET /ringout.wasm HTTP/1.1\r\n\r\n",
        "GET /dial.json HTTP/1.1\r\n\r\n",
        "\x16\x03\x01 not HTTP\r\n\r\n",
        ("GET /play HTTP/1.1\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
         "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"),
    };
    uint64_t number = flood->http_opened++;
    int *tcp = &flood->http[number % HTTP_CLIENTS];
    if (*tcp >= 0) close(*tcp);
    *tcp = browser_tcp_connect(home(4, (int)(number % 5)), flood->page);
    const char *request = REQUESTS[number % (sizeof REQUESTS / sizeof *REQUESTS)];
    if (*tcp >= 0) send(*tcp, request, strlen(request), MSG_NOSIGNAL);
}

void web_flood_update(WebFlood *flood, Micros now) {
    if (now < flood->due) return;
    flood->due = now + TURN;
    for (int i = 0; i < CLIENTS; i++) misbehave(flood, i, now);
    for (int i = 0; i < HTTP_PER_TURN; i++) visit_page(flood);
}

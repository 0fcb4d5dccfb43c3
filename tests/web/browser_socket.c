#include "web/browser.h"

#include "net/bytes.h"
#include "net/transport_limits.h"
#include "net/web/web_client.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* The frames are written by hand, so that wslay is checked against something else than itself. */
enum { BINARY_FRAME = 0x82, MASKED = 0x80, LONG_LENGTH = 126 };

typedef struct {
    IpAddress own_ip;
    char forwarded_for[128];
    int socket;
    Micros opened_at;
    bool has_asked, is_upgraded, has_ended;
    uint8_t input[64 * 1024];
    size_t size;
} Browser;

static struct sockaddr_in to_system(NetAddress address) {
    struct sockaddr_in result = {.sin_family = AF_INET, .sin_port = htons(address.port)};
    memcpy(&result.sin_addr, address.ip.bytes, IP_V4_SIZE);
    return result;
}

int browser_tcp_connect(IpAddress own_ip, NetAddress server) {
    struct sockaddr_in from = to_system((NetAddress){.ip = own_ip}), to = to_system(server);
    int tcp = socket(AF_INET, SOCK_STREAM, 0);
    if (tcp < 0) return -1;
    fcntl(tcp, F_SETFL, O_NONBLOCK);
    setsockopt(tcp, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (bind(tcp, (struct sockaddr *)&from, sizeof from) == 0 &&
        (connect(tcp, (struct sockaddr *)&to, sizeof to) == 0 || errno == EINPROGRESS))
        return tcp;
    close(tcp);
    return -1;
}

static void open_socket(void *context, NetAddress server, Micros now) {
    Browser *browser = context;
    browser->socket = browser_tcp_connect(browser->own_ip, server);
    browser->opened_at = now;
    browser->has_asked = browser->is_upgraded = browser->has_ended = false;
    browser->size = 0;
}

static void ask_for_upgrade(Browser *browser) {
    char head[512];
    int size = snprintf(head, sizeof head,
                        "GET /play HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n"
                        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                        "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
                        "X-Forwarded-For: %s\r\n\r\n",
                        browser->forwarded_for);
    browser->has_asked = send(browser->socket, head, (size_t)size, MSG_NOSIGNAL) == size;
}

static void consume(Browser *browser, size_t size) {
    browser->size -= size;
    memmove(browser->input, browser->input + size, browser->size);
}

static void read_answer(Browser *browser) {
    browser->input[browser->size] = '\0';
    const char *head = (const char *)browser->input, *end = strstr(head, "\r\n\r\n");
    if (!end) return;
    browser->is_upgraded = strstr(head, "Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n") != NULL;
    browser->has_ended |= !browser->is_upgraded;
    consume(browser, (size_t)(end - head) + 4);
}

static CarrierState update_socket(void *context, Micros now) {
    Browser *browser = context;
    if (!browser->has_asked) ask_for_upgrade(browser);
    size_t room = sizeof browser->input - 1 - browser->size;
    if (browser->has_asked && room > 0) {
        ssize_t size = recv(browser->socket, browser->input + browser->size, room, 0);
        if (size > 0) browser->size += (size_t)size;
        browser->has_ended |= size == 0 || (size < 0 && errno != EAGAIN);
    }
    if (!browser->is_upgraded) read_answer(browser);
    if (browser->has_ended) return CARRIER_CLOSED;
    if (browser->is_upgraded) return CARRIER_OPEN;
    return now - browser->opened_at < 2 * CONNECT_TIMEOUT ? CARRIER_OPENING : CARRIER_CLOSED;
}

static size_t receive_packet(void *context, uint8_t packet[LAYER_MAX_PACKET]) {
    Browser *browser = context;
    if (!browser->is_upgraded || browser->size < 2 || browser->input[0] != BINARY_FRAME) return 0;
    size_t header = browser->input[1] == LONG_LENGTH ? 4 : 2;
    size_t size = header == 4 ? (size_t)bytes_get(browser->input + 2, 2) : browser->input[1];
    if (browser->size < header + size || size > LAYER_MAX_PACKET) return 0;
    memcpy(packet, browser->input + header, size);
    consume(browser, header + size);
    return size;
}

static void send_packet(void *context, const uint8_t *packet, size_t size) {
    Browser *browser = context;
    uint8_t frame[8 + LAYER_MAX_PACKET] = {BINARY_FRAME};
    uint8_t *mask = size < LONG_LENGTH
                        ? bytes_put(frame + 1, 1, MASKED | size)
                        : bytes_put(bytes_put(frame + 1, 1, MASKED | LONG_LENGTH), 2, size);
    uint8_t *at = bytes_put(mask, 4, 0x37FA213D);
    for (size_t i = 0; i < size; i++) *at++ = packet[i] ^ mask[i % 4];
    ssize_t sent = send(browser->socket, frame, (size_t)(at - frame), MSG_NOSIGNAL);
    browser->has_ended |= sent > 0 && sent != at - frame;
}

static void close_socket(void *context) {
    close(((Browser *)context)->socket);
}

Transport *browser_websocket_create(IpAddress own_ip, const char *forwarded_for) {
    static const ClientCarrier CARRIER = {open_socket, update_socket, receive_packet,
                                          send_packet, close_socket,  free};
    Browser *browser = calloc(1, sizeof *browser);
    if (!browser) return NULL;
    browser->own_ip = own_ip;
    snprintf(browser->forwarded_for, sizeof browser->forwarded_for, "%s", forwarded_for);
    return web_client_create(&CARRIER, browser);
}

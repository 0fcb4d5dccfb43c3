#include "net/udp/race.h"

#include "base/os/os.h"
#include "net/secret.h"
#include "net/transport_limits.h"
#include "net/udp/notice.h"
#include "net/udp/socket.h"

enum { MAX_RUNNERS = 2 * OS_HOST_MAX_PER_FAMILY, MAX_REPLIES_PER_LOOK = 16 };

#define LOOK_INTERVAL (2 * MILLISECOND)

/* Each has a socket of its own, as not every system lets one socket reach both families. */
typedef struct {
    UdpSocket socket;
    NetAddress address;
    bool has_route;
} Runner;

static void ask(Runner *runner, uint64_t token) {
    uint8_t request[NOTICE_MAX_SIZE];
    size_t size = notice_write(&(Notice){.kind = NOTICE_COOKIE_REQUEST, .token = token}, request);
    runner->has_route |= runner->socket != NO_UDP_SOCKET &&
                         socket_send(runner->socket, runner->address, request, size);
}

static bool has_answered(const Runner *runner, uint64_t token) {
    for (int i = 0; runner->has_route && i < MAX_REPLIES_PER_LOOK; i++) {
        uint8_t data[NOTICE_MAX_SIZE];
        NetAddress from;
        Notice reply;
        size_t size = socket_receive(runner->socket, &from, data, sizeof data);
        if (size == 0) break;
        if (address_equal(from, runner->address) && notice_read(&reply, data, size) &&
            reply.kind == NOTICE_COOKIE_REPLY && reply.token == token)
            return true;
    }
    return false;
}

static const Runner *run(Runner *runners, size_t count) {
    uint64_t token;
    secret_generate(&token, sizeof token);
    Micros now = os_now(), ask_at = now;
    for (Micros deadline = now + RACE_TIMEOUT; now < deadline; now = os_now()) {
        bool asks = now >= ask_at;
        if (asks) ask_at = now + RETRY_INTERVAL;
        size_t running = 0;
        for (Runner *runner = runners; runner < runners + count; runner++) {
            if (has_answered(runner, token)) return runner;
            if (asks) ask(runner, token);
            running += runner->has_route;
        }
        if (running <= 1) break;
        os_sleep_until(now + LOOK_INTERVAL);
    }
    return NULL;
}

static int merit(const Runner *runner) {
    return 2 * runner->has_route + (runner->address.ip.family == IP_V4);
}

static const Runner *likeliest(const Runner *runners, size_t count) {
    const Runner *best = runners;
    for (const Runner *runner = runners; runner < runners + count; runner++)
        if (merit(runner) > merit(best)) best = runner;
    return merit(best) > 0 ? best : NULL;
}

bool race_addresses(const OsHost *host, uint16_t port, NetAddress *winner) {
    Runner runners[MAX_RUNNERS] = {0};
    for (size_t i = 0; i < host->count; i++) {
        IpAddress ip = ip_from_os(host->ips[i]);
        /* People type the address that a server says that it listens on. */
        runners[i].address = (NetAddress){ip_is_any(ip) ? ip_loopback(ip.family) : ip, port};
    }
    *winner = runners[0].address;
    if (host->count == 1 && winner->ip.family == IP_V4) return true;

    for (size_t i = 0; i < host->count; i++)
        runners[i].socket = socket_open(address_facing(runners[i].address), &(Error){0});
    const Runner *first = run(runners, host->count);
    if (!first) first = likeliest(runners, host->count);
    if (first) *winner = first->address;
    for (size_t i = 0; i < host->count; i++) socket_close(runners[i].socket);
    return first != NULL;
}

/* Datagrams between the two ends of a real ENet connection on loopback, mixed with all that their
 * users can do. Whatever happens to that connection, another one must not notice. */
#include "fuzz/script.h"
#include "net/by_hand.h"
#include "net/rig.h"
#include "net/transport_limits.h"
#include "net/udp/datagram.h"
#include "net/udp/udp.h"
#include "net/udp/udp_state.h"

enum { MAX_STEPS = 32 };

typedef enum {
    SEND_RAW,
    SEND_WITH_HEADER,
    SEND_CONNECT,
    SEND_MESSAGE,
    DISCONNECT,
    WAIT,
    ACTION_COUNT,
} Action;

/* The pair under test. The bystander has the server's first slot. */
typedef struct {
    Rig *rig;
    End *client;
} Pair;

static const Udp *udp_of(const End *end) {
    return (const Udp *)end->raw;
}

static void forge_header(Step *step, const End *to) {
    const ENetPeer *receiver = &udp_of(to)->bridge.host->peers[to->peer];
    uint8_t flags = step->data[0] & 0xC0;
    step->data[0] = (uint8_t)(flags | receiver->incomingSessionID << 4);
    step->data[1] = (uint8_t)receiver->incomingPeerID;
    memcpy(step->data + (flags & 0x80 ? 4 : 2), &udp_of(to)->slots[to->peer].connect_id,
           DATAGRAM_TAG_SIZE);
}

static void forge_cookie(Step *step, Pair pair) {
    const Udp *server = udp_of(&pair.rig->server);
    uint8_t request[NOTICE_MAX_SIZE], bytes[NOTICE_MAX_SIZE];
    size_t size = notice_write(&(Notice){.kind = NOTICE_COOKIE_REQUEST}, request);
    GateVerdict verdict =
        gate_judge(&server->gate, &server->table, udp_local_address(pair.client->raw), request,
                   size, pair.rig->now, bytes);
    Notice reply;
    fuzz_require(notice_read(&reply, bytes, verdict.reply_size));
    step->size = CONNECT_SIZE;
    memcpy(step->data + CONNECT_SIZE - 4, &(uint32_t){ENET_HOST_TO_NET_32(reply.cookie)}, 4);
}

static void pass_time(Rig *rig, Micros duration) {
    rig->now += duration;
    rig_step(rig);
}

static void play(Pair pair, Step *step) {
    Action action = (Action)(step->action % ACTION_COUNT);
    bool upward = step->argument & 1 || action == SEND_CONNECT;
    End *from = upward ? pair.client : &pair.rig->server;
    End *to = upward ? &pair.rig->server : pair.client;
    if (action == SEND_WITH_HEADER) forge_header(step, to);
    if (action == SEND_CONNECT) forge_cookie(step, pair);
    if (action <= SEND_CONNECT)
        socket_send(udp_of(from)->socket, udp_local_address(to->raw), step->data, step->size);
    if (action == SEND_MESSAGE)
        transport_send(from->raw, from->peer, (Channel)(step->argument / 2 % CHANNEL_COUNT),
                       step->data, step->size);
    if (action == DISCONNECT) transport_disconnect(from->raw, from->peer);
    if (action == WAIT) pass_time(pair.rig, step->argument / 2 * RIG_STEP);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Rig *rig = rig_create(RIG_UDP, 2);
    End *bystander = rig_join(rig, (LinkFaults){0});
    Pair pair = {rig, rig_join(rig, (LinkFaults){0})};
    Script script = {data, size};
    Step step;
    for (int i = 0; i < MAX_STEPS && script_next(&script, &step); i++) play(pair, &step);
    rig_run(rig, 3 * RIG_STEP);

    pair.client->stalled = true;
    for (Micros end = rig->now + PEER_TIMEOUT + SECOND; rig->now < end;) pass_time(rig, SECOND);
    fuzz_require(end_open_peers(&rig->server) == 1);
    rig->server.peer = 0;
    fuzz_require(end_send(&rig->server, CHANNEL_RELIABLE, 4));
    rig_run_until(rig, bystander->received[CHANNEL_RELIABLE] == 1);
    rig_destroy(rig);
    return 0;
}

#include "net/rig.h"

#include "base/os/os_net.h"
#include "net/bytes.h"
#include "net/crypto.h"
#include "net/secure/secure.h"
#include "net/udp/udp.h"

/* ENet's 32-bit clock wraps 3 s into each test. */
#define START_TIME ((((Micros)1 << 32) - 3000) * MILLISECOND)

Rig *rig_create(unsigned flags, int32_t max_connections) {
    Rig *rig = calloc(1, sizeof *rig);
    require(rig);
    rig->flags = flags;
    rig->now = START_TIME;
    identity_generate(&rig->identity);
    End *server = &rig->server;
    if (flags & RIG_UDP) {
        os_allow_many_sockets();
        UdpServerConfig config = {.bind = {.ip = IP_LOOPBACK}, .max_connections = max_connections};
        server->raw = udp_server_create(&config, &(Error){0});
        require(server->raw);
        rig->address = udp_local_address(server->raw);
    } else {
        rig->network = simulated_network_create(1);
        simulated_network_set_time(rig->network, rig->now);
        rig->address = (NetAddress){IP_LOOPBACK, DEFAULT_PORT};
        server->raw = simulated_server_create(rig->network, rig->address);
    }
    server->transport =
        flags & RIG_SECURE ? secure_server_create(server->raw, &rig->identity) : server->raw;
    return rig;
}

void rig_destroy(Rig *rig) {
    for (int i = 0; i < rig->client_count; i++) {
        transport_destroy(rig->clients[i].transport);
        relay_destroy(rig->clients[i].relay);
    }
    transport_destroy(rig->server.transport);
    simulated_network_destroy(rig->network);
    free(rig);
}

End *rig_add_client_as(Rig *rig, unsigned flags, LinkFaults faults) {
    require(rig->client_count < RIG_MAX_CLIENTS);
    End *client = &rig->clients[rig->client_count++];
    Error error;
    client->raw = rig->network ? simulated_client_create(rig->network, IP_LOOPBACK)
                               : udp_client_create(&error);
    require(client->raw);
    if (flags & RIG_RELAYED) {
        client->relay = relay_create(rig->address, faults, (uint64_t)rig->client_count, &error);
        require(client->relay);
    }
    if (rig->network) rig_set_faults(client, faults);
    client->transport = flags & RIG_SECURE ? secure_client_create(client->raw) : client->raw;
    client->peer = transport_connect(
        client->transport, client->relay ? relay_address(client->relay) : rig->address, rig->now);
    return client;
}

End *rig_add_client(Rig *rig, LinkFaults faults) {
    return rig_add_client_as(rig, rig->flags, faults);
}

End *rig_join(Rig *rig, LinkFaults faults) {
    int connects = rig->server.connects;
    End *client = rig_add_client(rig, faults);
    rig_run_until(rig, client->connects == 1 && rig->server.connects == connects + 1);
    return client;
}

void rig_set_faults(End *client, LinkFaults faults) {
    if (client->relay)
        relay_set_faults(client->relay, faults);
    else
        simulated_set_faults(client->raw, faults, faults);
}

static void tally(const Rig *rig, End *end, const TransportEvent *event) {
    bool may_be_first = event->kind == TRANSPORT_CONNECTED ||
                        (event->kind == TRANSPORT_DISCONNECTED && end != &rig->server);
    require(may_be_first || end->announced[event->peer]);
    end->announced[event->peer] = event->kind != TRANSPORT_DISCONNECTED;
    if (event->kind == TRANSPORT_CONNECTED) {
        end->connects++;
        end->peer = event->peer;
        if (end == &rig->server && !(rig->flags & RIG_KEEP_NOBODY))
            transport_keep(end->transport, event->peer);
    } else if (event->kind == TRANSPORT_DISCONNECTED) {
        end->drops++;
        end->reason = event->reason;
    } else {
        assert_between(event->size, 1, sizeof end->last);
        memcpy(end->last, event->data, event->size);
        end->last_size = event->size;
        if (bytes_get(end->last, 4) != end->received[event->channel]++)
            end->out_of_order[event->channel]++;
    }
}

void rig_poll(Rig *rig, End *end) {
    if (!end->transport || end->stalled) return;
    for (TransportEvent event; transport_poll(end->transport, rig->now, &event);)
        tally(rig, end, &event);
    transport_flush(end->transport, rig->now);
}

void rig_step(Rig *rig) {
    rig->now += RIG_STEP;
    if (rig->network) simulated_network_set_time(rig->network, rig->now);
    for (End *client = rig->clients; client < rig->clients + rig->client_count; client++) {
        rig_poll(rig, client);
        if (client->relay) relay_update(client->relay, rig->now);
    }
    rig_poll(rig, &rig->server);
}

void rig_run(Rig *rig, Micros duration) {
    for (Micros end = rig->now + duration; rig->now < end;) rig_step(rig);
}

bool end_send(End *end, Channel channel, size_t size) {
    uint8_t message[TRANSPORT_MAX_PAYLOAD + 1];
    memset(message, 'x', sizeof message);
    bytes_put(message, 4, end->sent[channel]);
    bool queued = transport_send(end->transport, end->peer, channel, message, size);
    end->sent[channel] += queued;
    return queued;
}

size_t from_hex(uint8_t *bytes, size_t capacity, const char *hex) {
    size_t size = 0;
    require(sodium_hex2bin(bytes, capacity, hex, strlen(hex), " ", &size, NULL) == 0);
    return size;
}

void assert_hex(const uint8_t *bytes, size_t size, const char *hex) {
    uint8_t expected[TRANSPORT_MAX_PAYLOAD];
    assert_int_equal(size, from_hex(expected, sizeof expected, hex));
    assert_memory_equal(bytes, expected, size);
}

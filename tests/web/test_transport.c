/* Desktop and browser clients of one page service, over loopback sockets. */
#include "base/os/os.h"
#include "net/merged.h"
#include "net/rig.h"
#include "net/secure/secure.h"
#include "net/transport_limits.h"
#include "net/udp/shared_port.h"
#include "net/udp/udp.h"
#include "net/web/data_channel_server.h"
#include "ops/page/page_service.h"
#include "web/browser.h"

typedef enum { DATA_CHANNEL, WEBSOCKET, ROUTE_COUNT } Route;

#define PLAYER "203.0.113.9"

typedef struct {
    Rig *rig;
    PageService *page;
    NetAddress page_address;
} Fixture;

static Fixture open_fixture(int32_t max_per_address) {
    Fixture fixture = {.rig = rig_create(RIG_UDP, 8)};
    Rig *rig = fixture.rig;
    Error error;
    fixture.page = page_service_create(&(PageConfig){.address = {IP_LOOPBACK, 0},
                                                     .udp = rig->server.raw,
                                                     .max_connections = 8,
                                                     .max_per_address = max_per_address,
                                                     .proxies = {IP_LOOPBACK, 32}},
                                       &error);
    require(fixture.page);
    fixture.page_address = (NetAddress){IP_LOOPBACK, page_service_address(fixture.page).page_port};
    rig->server.transport =
        secure_server_create(page_service_transport(fixture.page), &rig->identity);
    return fixture;
}

static void close_fixture(Fixture *fixture) {
    rig_destroy(fixture->rig);
    page_service_destroy(fixture->page);
}

/* Returns when the client is connected or turned away. The page's thread and OpenSSL's resends use
 * the real clock, so the virtual one only creeps meanwhile. */
static End *add_browser(Fixture *fixture, Route route) {
    Rig *rig = fixture->rig;
    End *client = &rig->clients[rig->client_count++];
    client->raw = route == WEBSOCKET ? browser_websocket_create(IP_LOOPBACK, PLAYER)
                                     : browser_data_channel_create(IP_LOOPBACK, "");
    client->transport = secure_client_create(client->raw);
    client->peer = transport_connect(
        client->transport, route == WEBSOCKET ? fixture->page_address : rig->address, rig->now);
    while (client->connects + client->drops == 0) {
        os_sleep_until(os_now() + MILLISECOND);
        rig->now -= RIG_STEP - 100;
        rig_step(rig);
    }
    return client;
}

static void for_each_route(void (*test)(Rig *rig, End *client)) {
    for (Route route = 0; route < ROUTE_COUNT; route++) {
        Fixture fixture = open_fixture(0);
        End *client = add_browser(&fixture, route);
        require(client->connects == 1);
        test(fixture.rig, client);
        close_fixture(&fixture);
    }
}

static void exchange(Rig *rig, End *client) {
    PeerInfo info = transport_peer_info(client->transport, client->peer);
    assert_memory_equal(&info.key, &rig->identity.public_key, sizeof info.key);
    assert_false(end_send(&rig->server, CHANNEL_UNRELIABLE, info.max_payload + 1));
    for (int i = 0; i < 100; i++)
        assert_true(end_send(&rig->server, CHANNEL_RELIABLE, info.max_payload));
    assert_between(transport_peer_info(rig->server.transport, rig->server.peer).queued_bytes,
                   100 * info.max_payload, MAX_QUEUED_BYTES);
    assert_true(end_send(client, CHANNEL_UNRELIABLE, info.max_payload));
    assert_true(end_send(client, CHANNEL_RELIABLE, 4));
    rig_run(rig, 3 * PEER_TIMEOUT);
    assert_int_equal(client->received[CHANNEL_RELIABLE], 100);
    assert_int_equal(client->out_of_order[CHANNEL_RELIABLE], 0);
    assert_int_equal(rig->server.received[CHANNEL_UNRELIABLE], 1);
    assert_int_equal(rig->server.received[CHANNEL_RELIABLE], 1);
    assert_int_equal(transport_peer_info(rig->server.transport, rig->server.peer).queued_bytes, 0);
    for (Reject why = 0; why < REJECT_COUNT; why++)
        assert_int_equal(end_rejected(&rig->server, why), 0);
}

TEST(a_browser_proves_the_servers_key_and_gets_both_channels) {
    for_each_route(exchange);
}

static void say_goodbye(Rig *rig, End *client) {
    end_send(&rig->server, CHANNEL_RELIABLE, 100);
    transport_disconnect(rig->server.transport, rig->server.peer);
    rig_run_until(rig, client->drops == 1 && end_open_peers(&rig->server) == 0);
    assert_int_equal(client->received[CHANNEL_RELIABLE], 1);
    assert_int_equal(client->reason, DROP_CLOSED);
    assert_int_equal(rig->server.drops, 0);
}

TEST(the_last_message_arrives_before_the_close) {
    for_each_route(say_goodbye);
}

static void fall_silent(Rig *rig, End *client) {
    client->stalled = true;
    rig_run_until(rig, rig->server.drops == 1);
    assert_int_equal(rig->server.reason, DROP_TIMEOUT);
    assert_int_equal(end_open_peers(&rig->server), 0);
}

TEST(a_silent_browser_times_out) {
    for_each_route(fall_silent);
}

static void flood(Rig *rig, End *client) {
    while (rig->server.drops == 0) {
        for (int i = 0; i < 50; i++) end_send(client, CHANNEL_UNRELIABLE, 4);
        rig_step(rig);
    }
    assert_int_equal(rig->server.reason, DROP_FLOOD);
}

TEST(a_browser_that_floods_is_dropped) {
    for_each_route(flood);
}

TEST(each_kind_of_client_has_its_own_id_and_true_address) {
    Fixture fixture = open_fixture(0);
    Rig *rig = fixture.rig;
    rig_add_client_as(rig, RIG_SECURE, (LinkFaults){0});
    rig_run_until(rig, rig->clients[0].connects == 1);
    add_browser(&fixture, DATA_CHANNEL);
    add_browser(&fixture, WEBSOCKET);
    for (PeerId id = 0; id < 3; id++) {
        IpAddress ip = transport_peer_info(rig->server.transport, id).address.ip;
        assert_string_equal(ip_text(ip).text, id == 2 ? PLAYER : "127.0.0.1");
        rig->server.peer = id;
        end_send(&rig->server, CHANNEL_RELIABLE, 10 + (size_t)id);
        rig_run_until(rig, rig->clients[id].last_size == 10 + (size_t)id);
    }
    close_fixture(&fixture);
}

TEST(a_websocket_past_its_addresss_limit_is_told_so) {
    Fixture fixture = open_fixture(1);
    for (int i = 0; i < 5; i++) assert_int_equal(add_browser(&fixture, WEBSOCKET)->connects, 1);
    End *late = add_browser(&fixture, WEBSOCKET);
    assert_int_equal(late->connects, 0);
    assert_int_equal(late->reason, DROP_REFUSED);
    close_fixture(&fixture);
}

static void send_through(void *udp, const UdpPath *path, const uint8_t *data, size_t size) {
    shared_port_send(udp, path, data, size);
}

TEST(records_forged_in_a_players_name_do_not_end_the_connection) {
    Fixture fixture = {.rig = rig_create(RIG_UDP, 8)};
    Rig *rig = fixture.rig;
    Certificate certificate;
    require(certificate_generate(&certificate, &(Error){0}));
    Transport *channels = data_channel_server_create(
        &(DataChannelConfig){{8, 0}, &certificate, send_through, rig->server.raw});
    PortSharer sharer = data_channel_server_sharer(channels);
    shared_port_attach(rig->server.raw, sharer);
    rig->server.transport = secure_server_create(
        merged_create((Transport *[]){rig->server.raw, channels}, 2), &rig->identity);
    End *client = add_browser(&fixture, DATA_CHANNEL);

    UdpPath path = {.remote = transport_peer_info(rig->server.transport, 0).address};
    for (int forgery = 0; forgery < 4 * 3 * 60; forgery++) {
        uint8_t type = (uint8_t)(20 + forgery % 4), epoch = (uint8_t)(forgery / 4 % 3);
        uint8_t record[80] = {
            type, 0xFE, 0xFD, 0, epoch, 0, 0, 0, 1, 0, 0, 0, (uint8_t)(forgery / 12), 2, 40};
        sharer.claim(sharer.context, &path, record, 13 + (size_t)record[12], rig->now);
    }
    uint8_t hello[BROWSER_HELLO_SIZE];
    sharer.claim(sharer.context, &path, hello, browser_write_hello(hello, 1, NULL, true), rig->now);
    end_send(client, CHANNEL_RELIABLE, 4);
    rig_run(rig, SECOND);
    assert_int_equal(rig->server.received[CHANNEL_RELIABLE], 1);
    assert_int_equal(rig->server.drops, 0);
    assert_between(end_rejected(&rig->server, REJECT_FORGED), 700, 720);
    close_fixture(&fixture);
    certificate_free(&certificate);
}

/* A part that reports as many new peers as it is asked to. */
typedef struct {
    Transport transport;
    PeerId next, count;
    int disconnects;
} Crowd;

static bool poll_crowd(Transport *transport, Micros now, TransportEvent *event) {
    (void)now;
    Crowd *crowd = (Crowd *)transport;
    *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .peer = crowd->next};
    return crowd->next < crowd->count && ++crowd->next;
}

static void count_disconnect(Transport *transport, PeerId id) {
    (void)id;
    ((Crowd *)transport)->disconnects++;
}

static void keep_quietly(Transport *transport, PeerId id) {
    (void)transport, (void)id;
}

static void destroy_nothing(Transport *transport) {
    (void)transport;
}

TEST(when_the_ids_run_out_a_newcomer_replaces_only_one_who_was_not_let_in) {
    static const TransportOps OPS = {.poll = poll_crowd,
                                     .disconnect = count_disconnect,
                                     .keep = keep_quietly,
                                     .destroy = destroy_nothing};
    Crowd full = {{&OPS}, .count = TRANSPORT_MAX_PEERS}, late = {{&OPS}, .count = 0};
    Transport *merged = merged_create((Transport *[]){&full.transport, &late.transport}, 2);
    TransportEvent event;
    while (transport_poll(merged, 0, &event))
        if (event.peer != 5) transport_keep(merged, event.peer);
    late.count = 2;
    assert_true(transport_poll(merged, 1, &event));
    assert_true(event.kind == TRANSPORT_DISCONNECTED && event.peer == 5);
    assert_true(transport_poll(merged, 1, &event));
    assert_true(event.kind == TRANSPORT_CONNECTED && event.peer == 5);
    transport_keep(merged, 5);
    assert_false(transport_poll(merged, 1, &event));
    assert_true(full.disconnects == 1 && late.disconnects == 1);
    transport_destroy(merged);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_browser_proves_the_servers_key_and_gets_both_channels),
        cmocka_unit_test(the_last_message_arrives_before_the_close),
        cmocka_unit_test(a_silent_browser_times_out),
        cmocka_unit_test(a_browser_that_floods_is_dropped),
        cmocka_unit_test(each_kind_of_client_has_its_own_id_and_true_address),
        cmocka_unit_test(a_websocket_past_its_addresss_limit_is_told_so),
        cmocka_unit_test(records_forged_in_a_players_name_do_not_end_the_connection),
        cmocka_unit_test(when_the_ids_run_out_a_newcomer_replaces_only_one_who_was_not_let_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

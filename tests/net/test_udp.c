/* The UDP transport over loopback sockets, on the rig's virtual clock. */
#include "base/os/os.h"
#include "net/by_hand.h"
#include "net/rig.h"
#include "net/secure/secure.h"
#include "net/transport_limits.h"
#include "net/udp/datagram.h"
#include "net/udp/udp.h"
#include "net/udp/udp_state.h"

static const LinkFaults CLEAN = {0};

static UdpSocket open_stranger(IpAddress ip) {
    UdpSocket socket = socket_open((NetAddress){.ip = ip}, &(Error){0});
    require(socket != NO_UDP_SOCKET);
    return socket;
}

static uint32_t fetch_cookie(Rig *rig, UdpSocket stranger) {
    by_hand_send_notice(stranger, rig->address, &(Notice){.kind = NOTICE_COOKIE_REQUEST});
    Notice reply;
    rig_run_until(rig, by_hand_receive_notice(stranger, &reply, &(NetAddress){0}));
    assert_false(reply.refused);
    return reply.cookie;
}

TEST(a_port_in_use_and_a_foreign_address_say_so) {
    Rig *rig = rig_create(RIG_UDP, 1);
    Error error;
    assert_null(udp_server_create(&(UdpServerConfig){.bind = rig->address}, &error));
    assert_contains(error.text, "is already in use on 127.0.0.1");
    assert_null(
        udp_server_create(&(UdpServerConfig){.bind = {.ip = IPV4(203, 0, 113, 7)}}, &error));
    assert_contains(error.text, "203.0.113.7: it is not an address of this machine");
    assert_true(udp_receive_buffer_size(rig->server.raw) > 100000);
    rig_destroy(rig);
}

#ifdef __linux__
TEST(a_server_knows_how_long_an_unreliable_message_has_waited) {
    Rig *rig = rig_create(RIG_UDP | RIG_SECURE, 1);
    End *client = rig_join(rig, CLEAN);
    rig_run(rig, 100 * MILLISECOND);
    Micros start = os_now();
    require(end_send(client, CHANNEL_UNRELIABLE, 8));
    transport_flush(client->transport, rig->now);
    os_sleep_until(os_now() + 20 * MILLISECOND);
    TransportEvent event;
    require(transport_poll(rig->server.transport, rig->now, &event));
    assert_true(event.wait.is_known);
    assert_between(event.wait.length, 15 * MILLISECOND, os_now() - start + MILLISECOND);
    rig_destroy(rig);
}
#endif

TEST(a_connect_without_the_cookie_costs_no_slot_and_no_reply) {
    Rig *rig = rig_create(RIG_UDP, 1);
    UdpSocket stranger = open_stranger(IP_LOOPBACK);
    uint32_t cookie = fetch_cookie(rig, stranger);
    for (uint32_t i = 1; i <= 100; i++) by_hand_send_connect(stranger, rig->address, cookie + i, i);
    rig_run_until(rig, end_rejected(&rig->server, REJECT_BAD_COOKIE) == 100);
    assert_int_equal(end_open_peers(&rig->server), 0);
    rig_run(rig, 2 * SECOND);
    assert_false(socket_wait_readable(stranger, 0));
    TransportStats stats = transport_stats(rig->server.transport);
    assert_true(stats.datagrams_sent == 1 && stats.bytes_sent < COOKIE_REQUEST_SIZE);
    socket_close(stranger);
    rig_destroy(rig);
}

TEST(one_port_holds_one_half_open_slot_for_5_seconds) {
    Rig *rig = rig_create(RIG_UDP, 1);
    UdpSocket stranger = open_stranger(IP_LOOPBACK);
    uint32_t cookie = fetch_cookie(rig, stranger);
    for (uint32_t i = 0; i < 10; i++) by_hand_send_connect(stranger, rig->address, cookie, i);
    rig_run(rig, CONNECT_TIMEOUT - 100 * MILLISECOND);
    assert_int_equal(end_open_peers(&rig->server), 1);
    rig_run(rig, 200 * MILLISECOND);
    assert_int_equal(end_open_peers(&rig->server) + rig->server.connects + rig->server.drops, 0);
    assert_int_equal(end_rejected(&rig->server, REJECT_HANDSHAKE), 10);
    socket_close(stranger);
    rig_destroy(rig);
}

TEST(half_open_slots_keep_nobody_out) {
    enum { STRANGERS = 80 };
    Rig *rig = rig_create(RIG_UDP | RIG_SECURE, 1);
    UdpSocket strangers[STRANGERS];
    for (int i = 0; i < STRANGERS; i++) {
        strangers[i] = open_stranger(IP_LOOPBACK);
        by_hand_send_connect(strangers[i], rig->address, fetch_cookie(rig, strangers[i]), 1);
    }
    rig_step(rig);
    assert_int_equal(end_open_peers(&rig->server), 1 + 64);
    Micros start = rig->now;
    rig_join(rig, CLEAN);
    assert_between(rig->now - start, 0, SECOND);
    for (int i = 0; i < STRANGERS; i++) socket_close(strangers[i]);
    rig_destroy(rig);
}

TEST(those_who_connect_and_never_join_keep_nobody_out) {
    enum { SLOTS = 1 + 64, LOITERERS = 100 };
    Rig *rig = rig_create(RIG_UDP | RIG_SECURE | RIG_KEEP_NOBODY, 1);
    End *player = rig_join(rig, CLEAN);
    transport_keep(rig->server.transport, rig->server.peer);
    for (int i = 0; i < LOITERERS; i++) rig_join(rig, CLEAN);
    rig_step(rig);
    assert_int_equal(rig->server.connects - rig->server.drops, SLOTS);
    assert_int_equal(player->drops, 0);
    for (int i = 1; i <= LOITERERS; i++)
        assert_int_equal(rig->clients[i].drops, i <= 1 + LOITERERS - SLOTS);
    rig_destroy(rig);
}

TEST(one_pass_gets_past_empty_oversized_and_junk_datagrams) {
    static const uint8_t JUNK[8000] = {0x0F, 0xFF, 0x82};
    static const size_t SIZES[] = {0, 1, 52, 1401, sizeof JUNK};
    Rig *rig = rig_create(RIG_UDP | RIG_SECURE, 1);
    End *client = rig_join(rig, CLEAN);
    UdpSocket stranger = open_stranger(IP_LOOPBACK);
    for (size_t i = 0; i < 50; i++)
        assert_true(socket_send(stranger, rig->address, JUNK, SIZES[i % 5]));
    for (size_t i = 0; i < 300; i++) socket_send(stranger, rig->address, JUNK, 3);
    end_send(client, CHANNEL_UNRELIABLE, 4);
    rig_step(rig);
    assert_int_equal(rig->server.received[CHANNEL_UNRELIABLE], 1);
    assert_int_equal(end_rejected(&rig->server, REJECT_MALFORMED), 320);
    assert_int_equal(end_rejected(&rig->server, REJECT_OVERSIZED), 20);
    socket_close(stranger);
    rig_destroy(rig);
}

TEST(the_throttle_drops_nothing_when_service_is_uneven_or_the_round_trip_jumps) {
    Rig *rig = rig_create(RIG_UDP | RIG_RELAYED, 1);
    End *client = rig_join(rig, CLEAN);
    Rng rng = {1};
    for (int step = 0; step < 6000; step++) {
        bool is_slow = step % 2000 >= 1500;
        rig_set_faults(client, (LinkFaults){.delay = is_slow ? 100 * MILLISECOND : 0});
        client->stalled = is_slow && !rng_one_in(&rng, 8);
        rig->server.stalled = is_slow && !rng_one_in(&rng, 4);
        Channel channel = step % 10 ? CHANNEL_UNRELIABLE : CHANNEL_RELIABLE;
        assert_true(end_send(client, channel, 20) && end_send(&rig->server, channel, 50));
        rig_step(rig);
    }
    client->stalled = rig->server.stalled = false;
    rig_run(rig, SECOND);
    assert_int_equal(client->received[CHANNEL_UNRELIABLE], 5400);
    assert_int_equal(rig->server.received[CHANNEL_UNRELIABLE], 5400);
    rig_destroy(rig);
}

TEST(unreliable_messages_survive_reordering_and_the_wrap_of_every_counter) {
    enum { MESSAGES = 70000 };
    Rig *rig = rig_create(RIG_UDP | RIG_RELAYED | RIG_SECURE, 1);
    End *client = rig_join(rig, (LinkFaults){.reorder_percent = 5});
    for (int i = 0; i < MESSAGES; i++) {
        end_send(&rig->server, CHANNEL_UNRELIABLE, 4);
        if (i % 40 < 2) transport_flush(rig->server.transport, rig->now);
        if (i % 40 == 39) rig_step(rig);
    }
    rig_run(rig, SECOND);
    assert_int_equal(client->received[CHANNEL_UNRELIABLE], MESSAGES);
    assert_true(client->out_of_order[CHANNEL_UNRELIABLE] > 0);
    rig_destroy(rig);
}

TEST(a_flood_is_dropped_but_the_burst_after_a_stall_is_not) {
    Rig *rig = rig_create(RIG_UDP, 2);
    End *honest = rig_join(rig, CLEAN);
    End *flooder = rig_join(rig, CLEAN);
    for (int i = 0; i < 8 * 120; i++) end_send(honest, CHANNEL_UNRELIABLE, 30);
    for (int step = 0; step < 1000; step++, rig_step(rig))
        for (int i = 0; i < 2; i++) assert_true(end_send(honest, CHANNEL_UNRELIABLE, 30));
    assert_int_equal(rig->server.received[CHANNEL_UNRELIABLE], honest->sent[CHANNEL_UNRELIABLE]);

    for (int step = 0; step < 100; step++, rig_step(rig))
        for (int i = 0; i < 50; i++) end_send(flooder, CHANNEL_UNRELIABLE, 30);
    assert_true(rig->server.drops == 1 && rig->server.reason == DROP_FLOOD);
    assert_true(flooder->drops == 1 && honest->drops == 0);
    assert_int_equal(end_rejected(&rig->server, REJECT_RATE_LIMITED), 1);
    rig_destroy(rig);
}

static Udp *udp_of(const End *end) {
    return (Udp *)end->raw;
}

static ENetPeer *enet_peer_of(const End *end) {
    return &udp_of(end)->bridge.host->peers[end->peer];
}

TEST(messages_behind_a_gap_that_never_fills_are_bounded) {
    Rig *rig = rig_create(RIG_UDP, 1);
    End *client = rig_join(rig, CLEAN);
    enet_peer_of(client)->channels[CHANNEL_RELIABLE].outgoingReliableSequenceNumber++;
    for (int i = 0; i < 500; i++) end_send(client, CHANNEL_RELIABLE, 4);
    rig_step(rig);
    ENetChannel *channel = &enet_peer_of(&rig->server)->channels[CHANNEL_RELIABLE];
    assert_int_equal(enet_list_size(&channel->incomingReliableCommands), 63);
    rig_destroy(rig);
}

TEST(an_address_and_port_are_not_enough_to_end_a_connection) {
    Rig *rig = rig_create(RIG_UDP, 1);
    End *client = rig_join(rig, CLEAN);
    const ENetPeer *peer = enet_peer_of(client);
    uint8_t disconnect[] = {
        (uint8_t)(peer->outgoingSessionID << 4), 0, 0, 0, 0, 0, 0x44, 0xFF, 0, 0, 0, 0, 0, 0};
    for (uint32_t wrong_bit = 1;; wrong_bit <<= 1) {
        memcpy(disconnect + 2, &(uint32_t){peer->connectID ^ wrong_bit}, 4);
        socket_send(udp_of(client)->socket, rig->address, disconnect, sizeof disconnect);
        rig_step(rig);
        assert_int_equal(rig->server.drops, wrong_bit == 0);
        if (wrong_bit == 0) break;
    }
    assert_int_equal(end_rejected(&rig->server, REJECT_FORGED), 32);
    rig_destroy(rig);
}

TEST(forged_short_datagrams_do_not_count_against_the_client_that_they_name) {
    enum { STEPS = 40, PER_STEP = 100 };
    Rig *rig = rig_create(RIG_UDP | RIG_SECURE, 1);
    End *client = rig_join(rig, CLEAN);
    const ENetPeer *peer = enet_peer_of(client);
    const uint8_t forged[DATAGRAM_MAX_SIZE] = {(uint8_t)(0x40 | peer->outgoingSessionID << 4), 0,
                                               0x10};
    for (int step = 0; step < STEPS; step++, rig_step(rig)) {
        for (int i = 0; i < PER_STEP; i++)
            socket_send(udp_of(client)->socket, rig->address, forged, i % 2 ? 30 : sizeof forged);
        end_send(client, CHANNEL_UNRELIABLE, 4);
    }
    assert_int_equal(rig->server.drops, 0);
    assert_int_equal(rig->server.received[CHANNEL_UNRELIABLE], STEPS);
    assert_int_equal(end_rejected(&rig->server, REJECT_FORGED), STEPS * PER_STEP / 2);
    assert_int_equal(end_rejected(&rig->server, REJECT_MALFORMED), STEPS * PER_STEP / 2);
    rig_destroy(rig);
}

TEST(a_flood_of_genuine_short_datagrams_is_dropped) {
    Rig *rig = rig_create(RIG_UDP | RIG_SECURE, 1);
    End *client = rig_join(rig, CLEAN);
    for (int step = 0; step < 100; step++, rig_step(rig)) {
        assert_true(rig->server.drops == 0 || client->sent[CHANNEL_UNRELIABLE] > 1500);
        for (int i = 0; i < 50; i++) {
            end_send(client, CHANNEL_UNRELIABLE, 30);
            transport_flush(client->transport, rig->now);
        }
    }
    assert_true(rig->server.drops == 1 && rig->server.reason == DROP_FLOOD && client->drops == 1);
    assert_int_equal(end_rejected(&rig->server, REJECT_RATE_LIMITED), 1);
    rig_destroy(rig);
}

TEST(a_client_whose_port_changes_is_a_stranger_until_it_connects_again) {
    Rig *rig = rig_create(RIG_UDP | RIG_SECURE, 1);
    End *client = rig_join(rig, CLEAN);
    UdpSocket old = udp_of(client)->socket;
    udp_of(client)->socket = open_stranger(IP_LOOPBACK);
    end_send(client, CHANNEL_UNRELIABLE, 4);
    end_send(client, CHANNEL_RELIABLE, 4);
    rig_run(rig, SECOND);
    assert_int_equal(rig->server.last_size, 0);

    transport_connect(client->transport, rig->address, rig->now);
    rig_run_until(rig, rig->server.connects == 2 && client->connects == 2);
    assert_int_equal(rig->server.drops, 0);
    rig_run(rig, PEER_TIMEOUT);
    assert_true(rig->server.drops == 1 && rig->server.reason == DROP_TIMEOUT);
    assert_int_equal(client->drops, 0);
    socket_close(old);
    rig_destroy(rig);
}

TEST(one_flush_reaches_more_peers_than_the_outbox_holds) {
    enum { CLIENTS = OUTBOX_DATAGRAMS + 5 };
    static const size_t SIZES[] = {4, TRANSPORT_MAX_PAYLOAD};
    Rig *rig = rig_create(RIG_UDP, CLIENTS);
    for (int i = 0; i < CLIENTS; i++) rig_join(rig, CLEAN);
    rig_step(rig);
    rig->server.stalled = true;
    for (size_t round = 0; round < sizeof SIZES / sizeof *SIZES; round++) {
        transport_flush(rig->server.transport, rig->now); /* for any ping that is due */
        uint64_t before = transport_stats(rig->server.transport).bytes_sent;
        for (PeerId id = 0; id < CLIENTS; id++) {
            const uint8_t message[TRANSPORT_MAX_PAYLOAD] = {(uint8_t)id};
            transport_send(rig->server.transport, id, CHANNEL_UNRELIABLE, message, SIZES[round]);
        }
        transport_flush(rig->server.transport, rig->now);
        assert_int_equal(transport_stats(rig->server.transport).bytes_sent - before,
                         CLIENTS * (DATAGRAM_SHORT_HEADER_SIZE + SIZES[round]));
        for (PeerId id = 0; id < CLIENTS; id++) {
            const End *client = &rig->clients[id];
            rig_run_until(rig, client->received[CHANNEL_UNRELIABLE] == round + 1);
            assert_true(client->last[0] == id && client->last_size == SIZES[round]);
        }
    }
    rig_destroy(rig);
}

TEST(a_peer_that_cannot_be_sent_to_starves_no_other) {
    enum { FORMS = 2 }; /* a peer's first message is short, and its second goes through ENet */
    Rig *rig = rig_create(RIG_UDP, 2);
    rig_join(rig, CLEAN);
    udp_of(&rig->server)->slots[0].address.port = 0;
    for (int i = 0; i < FORMS; i++) end_send(&rig->server, CHANNEL_UNRELIABLE, 4);
    End *client = rig_join(rig, CLEAN);
    rig->server.stalled = true;
    for (int i = 0; i < FORMS; i++) {
        transport_send(rig->server.transport, 0, CHANNEL_UNRELIABLE, client->last, 4);
        end_send(&rig->server, CHANNEL_UNRELIABLE, 4);
    }
    transport_flush(rig->server.transport, rig->now);
    rig_run(rig, SECOND);
    assert_int_equal(client->received[CHANNEL_UNRELIABLE], FORMS);
    assert_int_equal(end_rejected(&rig->server, REJECT_OVERSIZED), 0);
    rig_destroy(rig);
}

TEST(the_last_words_of_a_server_that_exits_at_once_arrive) {
    Rig *rig = rig_create(RIG_UDP | RIG_SECURE, 1);
    End *client = rig_join(rig, CLEAN);
    end_send(&rig->server, CHANNEL_RELIABLE, 4);
    transport_disconnect(rig->server.transport, rig->server.peer);
    transport_destroy(rig->server.transport);
    rig->server.transport = NULL;
    rig_run_until(rig, client->drops == 1);
    assert_true(client->received[CHANNEL_RELIABLE] == 1 && client->reason == DROP_CLOSED);
    rig_destroy(rig);
}

/* Sits between the two ends, and returns how often it saw end_send's filler. */
static int count_plaintext_on_the_wire(unsigned flags) {
    Rig *rig = rig_create(RIG_UDP | flags, 1);
    UdpSocket tap = open_stranger(IP_LOOPBACK);
    NetAddress server = rig->address;
    rig->address = socket_address(tap);
    End *client = rig_add_client(rig, CLEAN);
    int sightings = 0;
    for (int step = 0; step < 100; step++, rig_step(rig)) {
        end_send(client, (Channel)(step % 2), 40);
        end_send(&rig->server, (Channel)(step % 2), 40);
        uint8_t data[2048];
        NetAddress from;
        for (size_t size; (size = socket_receive(tap, &from, data, sizeof data)) > 0;) {
            for (size_t at = 0; at + 8 <= size; at++)
                sightings += !memcmp(data + at, "xxxxxxxx", 8);
            socket_send(tap, address_equal(from, server) ? udp_local_address(client->raw) : server,
                        data, size);
        }
    }
    for (int i = 0; i < CHANNEL_COUNT; i++)
        assert_true(client->received[i] > 20 && rig->server.received[i] > 20);
    socket_close(tap);
    rig_destroy(rig);
    return sightings;
}

TEST(a_capture_shows_no_plaintext) {
    assert_true(count_plaintext_on_the_wire(0) > 0);
    assert_int_equal(count_plaintext_on_the_wire(RIG_SECURE), 0);
}

TEST(only_the_enet_that_was_compiled_against_is_accepted) {
    Error error;
    assert_true(known_enet_check(enet_linked_version(), &error));
    assert_false(known_enet_check(ENET_VERSION - 1, &error));
    assert_false(known_enet_check(ENET_VERSION + 1, &error));
    assert_false(known_enet_check(ENET_VERSION_CREATE(1, 4, 2), &error));
    assert_contains(error.text, "the system has ENet 1.4.2");
    assert_contains(error.text, "rebuild");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_enet_that_was_compiled_against_is_accepted),
        cmocka_unit_test(a_port_in_use_and_a_foreign_address_say_so),
#ifdef __linux__
        cmocka_unit_test(a_server_knows_how_long_an_unreliable_message_has_waited),
#endif
        cmocka_unit_test(a_connect_without_the_cookie_costs_no_slot_and_no_reply),
        cmocka_unit_test(one_port_holds_one_half_open_slot_for_5_seconds),
        cmocka_unit_test(half_open_slots_keep_nobody_out),
        cmocka_unit_test(those_who_connect_and_never_join_keep_nobody_out),
        cmocka_unit_test(one_pass_gets_past_empty_oversized_and_junk_datagrams),
        cmocka_unit_test(the_throttle_drops_nothing_when_service_is_uneven_or_the_round_trip_jumps),
        cmocka_unit_test(unreliable_messages_survive_reordering_and_the_wrap_of_every_counter),
        cmocka_unit_test(a_flood_is_dropped_but_the_burst_after_a_stall_is_not),
        cmocka_unit_test(messages_behind_a_gap_that_never_fills_are_bounded),
        cmocka_unit_test(an_address_and_port_are_not_enough_to_end_a_connection),
        cmocka_unit_test(forged_short_datagrams_do_not_count_against_the_client_that_they_name),
        cmocka_unit_test(a_flood_of_genuine_short_datagrams_is_dropped),
        cmocka_unit_test(a_client_whose_port_changes_is_a_stranger_until_it_connects_again),
        cmocka_unit_test(one_flush_reaches_more_peers_than_the_outbox_holds),
        cmocka_unit_test(a_peer_that_cannot_be_sent_to_starves_no_other),
        cmocka_unit_test(the_last_words_of_a_server_that_exits_at_once_arrive),
        cmocka_unit_test(a_capture_shows_no_plaintext),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A server that listens on every address of both families. It runs only in on-private-lan's
 * namespace, whose addresses it uses. */
#include "net/by_hand.h"
#include "net/rig.h"
#include "net/udp/lookup.h"
#include "net/udp/shared_port.h"
#include "net/udp/udp.h"
#include "net/udp/udp_state.h"

/* For each pair, the route back to the first would not leave from the second. */
static const char *const PAIRS[][2] = {
    {"127.0.0.1", "127.0.1.1"}, {"127.0.0.1", "192.0.2.1"}, {"2001:db8::1", "2001:db8::2"}};

static IpAddress parsed(const char *text) {
    IpAddress ip;
    require(ip_parse(text, &ip));
    return ip;
}

static UdpSocket open_at(const char *ip) {
    UdpSocket socket = socket_open((NetAddress){.ip = parsed(ip)}, &(Error){0});
    require(socket != NO_UDP_SOCKET);
    return socket;
}

static Rig *serve(IpAddress ip, int32_t max_per_address) {
    Rig *rig = rig_create(RIG_UDP, 1);
    transport_destroy(rig->server.transport);
    UdpServerConfig config = {
        {.ip = ip}, .max_connections = 16, .max_per_address = max_per_address};
    rig->server.transport = rig->server.raw = udp_server_create(&config, &(Error){0});
    require(rig->server.raw);
    rig->address = udp_local_address(rig->server.raw);
    return rig;
}

static End *connect_from(Rig *rig, const char *from, const char *to) {
    rig->address.ip = parsed(to);
    End *client = rig_add_client(rig, (LinkFaults){0});
    socket_close(((Udp *)client->raw)->socket);
    ((Udp *)client->raw)->socket = open_at(from);
    rig_run_until(rig, client->connects + client->drops == 1);
    rig_step(rig);
    return client;
}

static void assert_plays(Rig *rig, const char *from, const char *to) {
    End *client = connect_from(rig, from, to);
    assert_int_equal(client->connects, 1);
    PeerInfo seen = transport_peer_info(rig->server.transport, rig->server.peer);
    assert_string_equal(ip_text(seen.address.ip).text, from);
    for (Channel channel = CHANNEL_COUNT; channel-- > 0;) {
        assert_true(end_send(&rig->server, channel, 4));
        rig_run_until(rig, client->received[channel] == 1);
    }
}

TEST(players_are_answered_from_the_address_that_they_asked) {
    Rig *rig = serve(IP_ANY_BOTH, 0);
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++)
        assert_plays(rig, PAIRS[i][0], PAIRS[i][1]);
    rig_destroy(rig);
}

TEST(a_server_on_0_0_0_0_does_so_too_and_has_no_ipv6) {
    Rig *rig = serve(IP_ANY, 0);
    assert_plays(rig, PAIRS[0][0], PAIRS[0][1]);
    assert_int_equal(connect_from(rig, "::1", "::1")->reason, DROP_NO_ANSWER);
    rig_destroy(rig);
}

TEST(status_is_answered_from_the_address_that_was_asked) {
    Rig *rig = serve(IP_ANY_BOTH, 0);
    transport_publish(rig->server.transport, &(ServerInfo){0});
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
        UdpSocket asker = open_at(PAIRS[i][0]);
        NetAddress asked = {parsed(PAIRS[i][1]), rig->address.port}, from;
        by_hand_send_notice(asker, asked, &(Notice){.kind = NOTICE_STATUS_REQUEST});
        rig_run_until(rig, by_hand_receive_notice(asker, &(Notice){0}, &from));
        assert_true(address_equal(from, asked));
        socket_close(asker);
    }
    rig_destroy(rig);
}

TEST(the_limit_for_an_address_covers_its_whole_64) {
    enum { LIMIT_WITH_SPARES = 1 + 4 };
    Rig *rig = serve(IP_ANY_BOTH, 1);
    for (int i = 0; i < LIMIT_WITH_SPARES; i++) assert_plays(rig, "2001:db8::1", "2001:db8::1");
    assert_int_equal(connect_from(rig, "2001:db8::2", "2001:db8::1")->reason, DROP_REFUSED);
    assert_plays(rig, "2001:db8:0:1::1", "2001:db8::1");
    rig_destroy(rig);
}

static bool echo_unless_ours(void *udp, const UdpPath *path, uint8_t *data, size_t size,
                             Micros now) {
    (void)now;
    if (data[0] & 0x80) return false;
    shared_port_send(udp, path, data, size);
    return true;
}

TEST(another_protocol_shares_the_port_and_its_paths) {
    Rig *rig = serve(IP_ANY_BOTH, 0);
    shared_port_attach(rig->server.raw, (PortSharer){echo_unless_ours, rig->server.raw});
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
        assert_plays(rig, PAIRS[i][0], PAIRS[i][1]);
        UdpSocket other = open_at(PAIRS[i][0]);
        NetAddress asked = {parsed(PAIRS[i][1]), rig->address.port}, from;
        uint8_t data[SHARED_PORT_MAX_DATAGRAM + 1] = {0}; /* which starts as peer 0's would */
        socket_send(other, asked, data, sizeof data);
        socket_send(other, asked, data, SHARED_PORT_MAX_DATAGRAM);
        size_t size;
        rig_run_until(rig, (size = socket_receive(other, &from, data, sizeof data)) > 0);
        assert_true(size == SHARED_PORT_MAX_DATAGRAM && address_equal(from, asked));
        assert_int_equal(end_rejected(&rig->server, REJECT_OVERSIZED), i + 1);
        socket_close(other);
    }
    rig_destroy(rig);
}

TEST(our_own_addresses_are_listed_with_ipv4_first_and_none_that_is_link_local) {
    IpAddress ips[8];
    assert_int_equal(ip_list_own(ips, 8), 4);
    assert_string_equal(ip_text(ips[0]).text, "192.0.2.1");
    for (int i = 1; i < 4; i++) assert_true(ip_in_network(ips[i], parsed("2001:db8::"), 32));
}

int main(int argc, char **argv) {
    if (argc != 2 || strcmp(argv[1], "--on-private-lan") != 0) return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_are_answered_from_the_address_that_they_asked),
        cmocka_unit_test(a_server_on_0_0_0_0_does_so_too_and_has_no_ipv6),
        cmocka_unit_test(status_is_answered_from_the_address_that_was_asked),
        cmocka_unit_test(the_limit_for_an_address_covers_its_whole_64),
        cmocka_unit_test(another_protocol_shares_the_port_and_its_paths),
        cmocka_unit_test(our_own_addresses_are_listed_with_ipv4_first_and_none_that_is_link_local),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The server's checks on datagrams, without sockets, so that a sender can have any address. */
#include "net/by_hand.h"
#include "net/rig.h"
#include "net/udp/datagram.h"
#include "net/udp/gate.h"

enum { SLOT_COUNT = 8, MAX_PER_IP = 3 };

#define ALICE IPV4(192, 0, 2, 1)
#define BOB IPV4(192, 0, 2, 2)
#define NOW (1000 * SECOND)

typedef struct {
    Gate gate;
    PeerSlotTable table;
    PeerSlot slots[SLOT_COUNT];
    uint8_t reply[NOTICE_MAX_SIZE];
} Door;

static void door_init(Door *door) {
    *door = (Door){.table = {.slots = door->slots, .count = SLOT_COUNT, .max_per_ip = MAX_PER_IP}};
    gate_init(&door->gate);
}

static void occupy(Door *door, IpAddress ip, PeerSlotState state, int count) {
    for (int i = 0; i < count; i++) {
        PeerId id = door->table.used;
        peer_slots_take(&door->table, id, state, (NetAddress){ip, (uint16_t)(100 + id)}, NOW + id);
        peer_slots_keep(&door->table, id, state == PEER_SLOT_OPEN);
    }
}

static Notice ask_for_cookie(Door *door, NetAddress from) {
    uint8_t request[NOTICE_MAX_SIZE];
    size_t size = notice_write(&(Notice){.kind = NOTICE_COOKIE_REQUEST}, request);
    GateVerdict verdict =
        gate_judge(&door->gate, &door->table, from, request, size, NOW, door->reply);
    Notice reply;
    require(verdict.action == GATE_REPLY && notice_read(&reply, door->reply, verdict.reply_size));
    return reply;
}

static GateVerdict knock(Door *door, NetAddress from, uint32_t cookie, Micros now) {
    uint8_t request[CONNECT_SIZE];
    by_hand_write_connect(request, cookie, 1);
    return gate_judge(&door->gate, &door->table, from, request, sizeof request, now, door->reply);
}

static void assert_bad_cookie(GateVerdict verdict) {
    assert_true(verdict.action == GATE_REJECT && verdict.why == REJECT_BAD_COOKIE);
}

TEST(a_cookie_is_good_for_one_address_port_server_and_while) {
    Door door;
    door_init(&door);
    NetAddress alice = {ALICE, 1};
    uint32_t cookie = ask_for_cookie(&door, alice).cookie;
    assert_int_equal(knock(&door, alice, cookie, NOW).action, GATE_ADMIT);
    assert_int_equal(knock(&door, alice, cookie, NOW + COOKIE_PERIOD).action, GATE_ADMIT);
    assert_bad_cookie(knock(&door, alice, cookie, NOW + 2 * COOKIE_PERIOD));
    assert_bad_cookie(knock(&door, alice, cookie + 1, NOW));
    assert_bad_cookie(knock(&door, (NetAddress){ALICE, 2}, cookie, NOW));
    assert_bad_cookie(knock(&door, (NetAddress){BOB, 1}, cookie, NOW));
    door_init(&door);
    assert_bad_cookie(knock(&door, alice, cookie, NOW));
}

TEST(an_address_at_its_cap_is_refused_but_others_and_loopback_are_not) {
    Door door;
    door_init(&door);
    NetAddress alice = {ALICE, 1};
    occupy(&door, IP_LOOPBACK, PEER_SLOT_OPEN, MAX_PER_IP);
    occupy(&door, ALICE, PEER_SLOT_OPEN, MAX_PER_IP - 1);
    Notice early = ask_for_cookie(&door, alice);
    assert_false(early.refused);

    occupy(&door, ALICE, PEER_SLOT_HALF_OPEN, 1);
    assert_true(ask_for_cookie(&door, alice).refused);
    assert_int_equal(knock(&door, alice, early.cookie, NOW).action, GATE_REJECT);
    assert_false(ask_for_cookie(&door, door.slots[door.table.used - 1].address).refused);
    assert_false(ask_for_cookie(&door, (NetAddress){BOB, 1}).refused);
    assert_false(ask_for_cookie(&door, (NetAddress){IP_LOOPBACK, 1}).refused);

    peer_slots_release(&door.table, MAX_PER_IP);
    assert_int_equal(knock(&door, alice, early.cookie, NOW).action, GATE_ADMIT);
}

TEST(a_full_server_evicts_the_oldest_unkept_slot_of_the_greediest_address) {
    Door door;
    door_init(&door);
    occupy(&door, IP_LOOPBACK, PEER_SLOT_HALF_OPEN, 1);
    occupy(&door, IP_LOOPBACK, PEER_SLOT_OPEN, 4);
    occupy(&door, ALICE, PEER_SLOT_OPEN, 1);
    occupy(&door, ALICE, PEER_SLOT_HALF_OPEN, 2);
    NetAddress newcomer = {IPV4(192, 0, 2, 3), 1};
    GateVerdict verdict = knock(&door, newcomer, ask_for_cookie(&door, newcomer).cookie, NOW);
    assert_true(verdict.action == GATE_ADMIT && verdict.admission.kind == ADMIT_REPLACE);
    assert_int_equal(verdict.admission.slot, 6);

    for (int i = 0; i < SLOT_COUNT; i++) peer_slots_keep(&door.table, i, true);
    assert_true(ask_for_cookie(&door, newcomer).refused);
}

TEST(no_reply_is_larger_than_its_request_or_goes_to_port_0) {
    Door door;
    door_init(&door);
    door.gate.published = true;
    ServerInfo *info = &door.gate.info;
    memset(info->name, 'n', sizeof info->name - 1);
    memset(info->map, 'm', sizeof info->map - 1);
    int replies = 0;
    for (int kind = 0; kind < 8; kind++) {
        uint8_t request[NOTICE_MAX_SIZE] = {0xFF, 0xFF, 'R', 'O', (uint8_t)kind};
        for (size_t size = 0; size <= sizeof request; size++) {
            GateVerdict verdict = gate_judge(&door.gate, &door.table, (NetAddress){ALICE, 1},
                                             request, size, NOW, door.reply);
            assert_true(verdict.reply_size <= size / 2);
            replies += verdict.action == GATE_REPLY;
            verdict = gate_judge(&door.gate, &door.table, (NetAddress){ALICE, 0}, request, size,
                                 NOW, door.reply);
            assert_int_equal(verdict.action, GATE_REJECT);
        }
    }
    assert_int_equal(replies, 1 + (NOTICE_MAX_SIZE - COOKIE_REQUEST_SIZE + 1));
}

TEST(an_odd_connect_is_not_read) {
    static const struct {
        size_t at;
        uint8_t value;
    } CHANGES[] = {{0, 0xCF},  {4, 1} /* tag */,  {8, 0x02},
                   {12, 0x10}, {18, 1} /* MTU */, {27, 1} /* channels */};
    uint8_t datagram[CONNECT_SIZE + 1] = {0};
    ConnectRequest request;
    for (size_t i = 0; i < sizeof CHANGES / sizeof *CHANGES; i++) {
        by_hand_write_connect(datagram, 7, 1);
        assert_true(datagram_read_connect(datagram, CONNECT_SIZE, &request) && request.cookie == 7);
        assert_false(datagram_read_connect(datagram, CONNECT_SIZE + 1, &request));
        datagram[CHANGES[i].at] = CHANGES[i].value;
        assert_false(datagram_read_connect(datagram, CONNECT_SIZE, &request));
    }
}

static const DatagramRules RULES = {.delivered = 0xFFFF, .max_ahead = 64};

static void assert_malformed(const char *hex) {
    uint8_t data[128];
    Inbox inbox = {0};
    DatagramSummary summary =
        datagram_filter(data, from_hex(data, sizeof data, hex), RULES, &inbox);
    assert_true(summary.malformed && summary.size == 0 && inbox.size == 0);
    inbox_free(&inbox);
}

static DatagramSummary assert_filtered(const char *hex, const char *for_enet,
                                       const char *unreliable) {
    uint8_t data[128];
    Inbox inbox = {0};
    DatagramSummary summary =
        datagram_filter(data, from_hex(data, sizeof data, hex), RULES, &inbox);
    assert_false(summary.malformed);
    assert_hex(data, summary.size, for_enet);
    TransportEvent event = {.data = data};
    inbox_take(&inbox, &event);
    assert_hex(event.data, event.size, unreliable);
    inbox_free(&inbox);
    return summary;
}

#define PLAIN "0000 11223344 "
#define TIMED "8000 0000 11223344 "

TEST(the_filter_refuses_what_a_real_peer_never_sends) {
    assert_malformed(TIMED "88000001 0001 0001 000fffff 00000000 01000000 00000000 aa");
    assert_malformed(PLAIN "0c010000 0001 0001 00000002 00000000 00000002 00000000 aa");
    assert_malformed(PLAIN "07010000 0001 0001 aa");
    assert_malformed(TIMED "86010001 0001 aa");
    assert_malformed(TIMED "86000001 0000");
    assert_malformed(TIMED "86000001 0002 aa");
    assert_malformed(PLAIN "49000000 0001 0001 aa");
    assert_malformed(PLAIN "49010000 0001 0001 aa 85");
    assert_malformed(PLAIN);
    assert_malformed("c000 0000 aa");
    assert_malformed("4000");
}

TEST(the_filter_defuses_the_rest) {
    assert_filtered("5003 aabb", "", "aabb");
    assert_filtered(TIMED "49010000 0007 0001 aa 85ff0001", TIMED "85ff0001", "aa");
    assert_filtered(TIMED "8600 0040 0001 aa 8600 003f 0001 bb 8600 ff00 0001 cc",
                    TIMED "8600 003f 0001 bb 8600 ff00 0001 cc", "");
    assert_filtered(TIMED "8aff0002 00000001 00000001", TIMED "8aff0002 00000000 00000000", "");
    assert_filtered(TIMED "8bff0002 00000001 00000002 00000020",
                    TIMED "8bff0002 00000001 00000002 00000000", "");
    DatagramSummary summary = assert_filtered(TIMED "01000001 0001 0000 84ff0002 00000000",
                                              TIMED "01000001 0001 0000", "");
    assert_true(summary.disconnects && summary.acknowledgements == 1);
}

TEST(ipv6_addresses_share_the_cap_of_their_slash_64_but_no_cookie) {
    Door door;
    door_init(&door);
    NetAddress first = {.port = 1}, second = first, neighbour = first;
    require(ip_parse("2001:db8:0:1::1", &first.ip) && ip_parse("2001:db8:0:1::2", &second.ip) &&
            ip_parse("2001:db8:0:2::1", &neighbour.ip));
    assert_bad_cookie(knock(&door, second, ask_for_cookie(&door, first).cookie, NOW));
    occupy(&door, first.ip, PEER_SLOT_OPEN, MAX_PER_IP);
    assert_true(ask_for_cookie(&door, second).refused);
    assert_false(ask_for_cookie(&door, neighbour).refused);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ipv6_addresses_share_the_cap_of_their_slash_64_but_no_cookie),
        cmocka_unit_test(a_cookie_is_good_for_one_address_port_server_and_while),
        cmocka_unit_test(an_address_at_its_cap_is_refused_but_others_and_loopback_are_not),
        cmocka_unit_test(a_full_server_evicts_the_oldest_unkept_slot_of_the_greediest_address),
        cmocka_unit_test(no_reply_is_larger_than_its_request_or_goes_to_port_0),
        cmocka_unit_test(an_odd_connect_is_not_read),
        cmocka_unit_test(the_filter_refuses_what_a_real_peer_never_sends),
        cmocka_unit_test(the_filter_defuses_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

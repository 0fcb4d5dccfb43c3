#include "base/os/os.h"
#include "net/by_hand.h"
#include "net/rig.h"
#include "net/udp/query.h"

static const ServerInfo INFO = {.instance = 0x1122334455667788,
                                .name = "Caf\xC3\xA9",
                                .map = "pit",
                                .mode = "brawl",
                                .phase = "play",
                                .version = "1.0.0",
                                .tick = 0x01020304,
                                .players = 3,
                                .bots = 4,
                                .spectators = 5,
                                .max_players = 256,
                                .protocol_min = 1,
                                .protocol_max = 2,
                                .needs_password = true,
                                .asleep = true};

#define STATUS_REPLY                                                                               \
    "ffff524f 04 0000000000000102 1122334455667788 01020304 0001 0002 0003 0004 0005 0100 09"      \
    "05 436166c3a9 03 706974 05 627261776c 04 706c6179 05 312e302e30"

static void assert_written_as(const Notice *notice, const char *hex) {
    uint8_t data[NOTICE_MAX_SIZE];
    assert_hex(data, notice_write(notice, data), hex);
}

TEST(notices_have_their_golden_bytes) {
    assert_written_as(&(Notice){.kind = NOTICE_STATUS_REPLY, .token = 0x102, .info = INFO},
                      STATUS_REPLY);
    assert_written_as(&(Notice){.kind = NOTICE_COOKIE_REPLY, .token = 7, .cookie = 0xA1B2C3D4},
                      "ffff524f 02 0000000000000007 00 a1b2c3d4");
    assert_written_as(&(Notice){.kind = NOTICE_COOKIE_REPLY, .token = 7, .refused = true},
                      "ffff524f 02 0000000000000007 01 00000000");
    uint8_t data[NOTICE_MAX_SIZE];
    assert_int_equal(notice_write(&(Notice){.kind = NOTICE_COOKIE_REQUEST, .token = 7}, data), 64);
    assert_hex(data, 14, "ffff524f 01 0000000000000007 00");
    assert_int_equal(notice_write(&(Notice){.kind = NOTICE_STATUS_REQUEST, .token = 7}, data), 512);
    assert_hex(data, 14, "ffff524f 03 0000000000000007 00");
}

TEST(a_status_reply_may_grow_but_not_shrink) {
    uint8_t data[NOTICE_MAX_SIZE];
    size_t size = from_hex(data, sizeof data, STATUS_REPLY "c0ffee");
    Notice notice;
    assert_true(notice_read(&notice, data, size));
    assert_written_as(&notice, STATUS_REPLY);
    for (size_t cut = 0; cut < size - 3; cut++) assert_false(notice_read(&notice, data, cut));
}

TEST(a_server_with_rooms_counts_them_at_the_end_of_its_reply) {
    uint8_t data[NOTICE_MAX_SIZE];
    Notice notice;
    assert_true(notice_read(&notice, data, from_hex(data, sizeof data, STATUS_REPLY "0003 0110")));
    assert_int_equal(notice.info.rooms, 3);
    assert_int_equal(notice.info.max_rooms, 272);
    assert_written_as(&notice, STATUS_REPLY "0003 0110");
}

TEST(a_server_answers_once_it_has_published) {
    Rig *rig = rig_create(RIG_UDP | RIG_SECURE, 1);
    Query *query = query_create(&(Error){0});
    QueryAnswer answer;
    query_ask(query, rig->address, rig->now);
    rig_run(rig, SECOND);
    assert_false(query_poll(query, rig->now, &answer));

    transport_publish(rig->server.transport, &INFO);
    Micros asked_at = rig->now;
    query_ask(query, rig->address, asked_at);
    rig_run_until(rig, query_poll(query, rig->now, &answer));
    assert_true(address_equal(answer.address, rig->address));
    assert_int_equal(answer.round_trip, rig->now - asked_at);
    assert_written_as(&(Notice){.kind = NOTICE_STATUS_REPLY, .token = 0x102, .info = answer.info},
                      STATUS_REPLY);
    query_destroy(query);
    rig_destroy(rig);
}

TEST(only_the_first_matching_reply_counts_and_its_text_is_cleaned) {
    UdpSocket server = socket_open((NetAddress){.ip = IP_LOOPBACK}, &(Error){0});
    Query *query = query_create(&(Error){0});
    query_ask(query, socket_address(server), 0);
    Notice notice;
    NetAddress asker;
    require(socket_wait_readable(server, 60000) && by_hand_receive_notice(server, &notice, &asker));

    by_hand_send_notice(server, asker, &notice);
    Notice reply = {.kind = NOTICE_STATUS_REPLY, .token = notice.token ^ 1U << 20, .info = INFO};
    by_hand_send_notice(server, asker, &reply);
    reply.token = notice.token;
    reply.info = (ServerInfo){.name = " a\x1B\xFF\xE2\x80\x8Bz\n"};
    by_hand_send_notice(server, asker, &reply);
    by_hand_send_notice(server, asker, &reply);

    QueryAnswer answer;
    assert_true(query_poll(query, 0, &answer));
    assert_string_equal(answer.info.name, "az");
    assert_false(query_poll(query, 0, &answer));
    query_destroy(query);
    socket_close(server);
}

static void answer_the_second_request(void *context) {
    UdpSocket server = *(UdpSocket *)context;
    Notice request = {0};
    NetAddress asker = {0};
    for (int i = 0; i < 2; i++)
        if (!socket_wait_readable(server, 60000) ||
            !by_hand_receive_notice(server, &request, &asker))
            return;
    by_hand_send_notice(
        server, asker,
        &(Notice){.kind = NOTICE_STATUS_REPLY, .token = request.token, .info = INFO});
}

TEST(waiting_for_status_asks_again_and_explains_silence) {
    Error error;
    UdpSocket server = socket_open((NetAddress){.ip = IP_LOOPBACK}, &error);
    OsThread *thread = os_thread_start(answer_the_second_request, &server);
    QueryAnswer answer;
    assert_true(query_wait_for_status(socket_address(server), 60 * SECOND, &answer, &error));
    os_thread_join(thread);
    assert_string_equal(answer.info.map, "pit");

    assert_false(query_wait_for_status(socket_address(server), 20 * MILLISECOND, &answer, &error));
    assert_contains(error.text, "no answer from 127.0.0.1:");
    socket_close(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notices_have_their_golden_bytes),
        cmocka_unit_test(a_status_reply_may_grow_but_not_shrink),
        cmocka_unit_test(a_server_with_rooms_counts_them_at_the_end_of_its_reply),
        cmocka_unit_test(a_server_answers_once_it_has_published),
        cmocka_unit_test(only_the_first_matching_reply_counts_and_its_text_is_cleaned),
        cmocka_unit_test(waiting_for_status_asks_again_and_explains_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

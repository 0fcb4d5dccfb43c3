/* What a data channel's server does for those who have not proved their address. No socket is used,
 * so any source can be claimed. */
#include "net/rig.h"
#include "net/transport_limits.h"
#include "net/web/data_channel_server.h"
#include "net/web/dtls_record.h"
#include "net/web/ration.h"
#include "net/web/sctp.h"
#include "web/browser.h"

#define ALICE ((NetAddress){IPV4(192, 0, 2, 1), 32853})

static struct {
    Certificate certificate;
    Transport *server;
    Micros now;
    uint8_t reply[1500];
    size_t reply_size, replied_bytes;
} bench;

static void note_reply(void *context, const UdpPath *path, const uint8_t *data, size_t size) {
    (void)context, (void)path;
    memcpy(bench.reply, data, bench.reply_size = size);
    bench.replied_bytes += size;
}

static int set_up(void **state) {
    (void)state;
    bench.now = 1000 * SECOND;
    require(certificate_generate(&bench.certificate, &(Error){0}));
    bench.server = data_channel_server_create(
        &(DataChannelConfig){{16, 100}, &bench.certificate, note_reply, NULL});
    return !bench.server;
}

static int tear_down(void **state) {
    (void)state;
    transport_destroy(bench.server);
    certificate_free(&bench.certificate);
    return 0;
}

/* Returns how many bytes came back. */
static size_t deliver(NetAddress from, uint8_t *data, size_t size) {
    bench.replied_bytes = 0;
    PortSharer sharer = data_channel_server_sharer(bench.server);
    assert_true(sharer.claim(sharer.context, &(UdpPath){.remote = from}, data, size, bench.now));
    return bench.replied_bytes;
}

static size_t say_hello(NetAddress from, const uint8_t *cookie) {
    uint8_t hello[BROWSER_HELLO_SIZE];
    return deliver(from, hello, browser_write_hello(hello, 1, cookie, true));
}

static void get_cookie(NetAddress from, uint8_t cookie[DTLS_COOKIE_SIZE]) {
    assert_int_equal(say_hello(from, NULL), DTLS_VERIFY_REQUEST_SIZE);
    memcpy(cookie, bench.reply + bench.reply_size - DTLS_COOKIE_SIZE, DTLS_COOKIE_SIZE);
}

static bool gets_certificate(NetAddress from) {
    uint8_t cookie[DTLS_COOKIE_SIZE];
    get_cookie(from, cookie);
    return say_hello(from, cookie) > 400;
}

static int32_t peers_after(Micros time) {
    bench.now += time;
    assert_false(transport_poll(bench.server, bench.now, &(TransportEvent){0}));
    return transport_stats(bench.server).open_peers;
}

/* The expected bytes were computed with Python's hmac and zlib. */
TEST(stun_is_answered_for_our_user_only_and_never_with_more_bytes) {
    StunResponder *responder = stun_responder_create("0123ABCD");
    uint8_t request[BROWSER_STUN_SIZE], reply[STUN_MAX_REPLY];
    size_t size = browser_write_stun(request, "0123ABCD");
    for (int again = 0; again < 2; again++)
        assert_hex(reply, stun_answer(responder, ALICE, request, size, reply),
                   "0101002c 2112a442 01020304 05060708 00000000 00200008 0001a147 e112a643"
                   "00080014 d4c616aa d9938205 a0b4b05d 7a73e1b9 02ba601b 80280004 1c03dbaf");
    for (size = 36; size <= BROWSER_STUN_SIZE; size += 4) {
        request[3] = (uint8_t)(size - 20);
        assert_between(stun_answer(responder, ALICE, request, size, reply), 0, size);
        NetAddress v6 = {ip_loopback(IP_V6), 1};
        assert_between(stun_answer(responder, v6, request, size, reply), 0, size);
    }
    size = browser_write_stun(request, "0123ABCE");
    assert_int_equal(stun_answer(responder, ALICE, request, size, reply), 0);
    stun_responder_destroy(responder);
}

TEST(a_stranger_gets_less_than_it_sent_and_leaves_nothing_behind) {
    uint8_t data[BROWSER_HELLO_SIZE];
    for (uint16_t port = 1; port < 1000; port++) {
        NetAddress from = {ALICE.ip, port};
        size_t size = browser_write_hello(data, port, port % 2 ? (uint8_t[8]){0} : NULL, port % 3);
        assert_between(deliver(from, data, size), 1, size);
        data[21] = 1; /* a later piece */
        assert_int_equal(deliver(from, data, size), 0);
        size = browser_write_stun(data, data_channel_ice_user(&bench.certificate).text);
        assert_between(deliver(from, data, size), 1, size);
    }
    assert_int_equal(peers_after(0), 0);
}

TEST(a_cookie_is_good_for_one_address_and_a_short_time) {
    uint8_t cookie[DTLS_COOKIE_SIZE];
    get_cookie(ALICE, cookie);
    assert_int_equal(say_hello((NetAddress){ALICE.ip, 1}, cookie), DTLS_VERIFY_REQUEST_SIZE);
    assert_int_equal(say_hello((NetAddress){IPV4(192, 0, 2, 2), ALICE.port}, cookie),
                     DTLS_VERIFY_REQUEST_SIZE);
    assert_int_equal(peers_after(DTLS_COOKIE_PERIOD), 0);
    assert_between(say_hello(ALICE, cookie), 400, 1200);
    assert_int_equal(peers_after(CONNECT_TIMEOUT - 1), 1);
    assert_int_equal(peers_after(1), 0);
    peers_after(DTLS_COOKIE_PERIOD);
    assert_int_equal(say_hello(ALICE, cookie), DTLS_VERIFY_REQUEST_SIZE);
    assert_int_equal(transport_stats(bench.server).rejected[REJECT_BAD_COOKIE], 3);
    assert_int_equal(transport_stats(bench.server).rejected[REJECT_HANDSHAKE], 1);
}

TEST(handshakes_are_rationed_and_one_address_cannot_take_them_all) {
    int greedy = 0, crowd = 0;
    for (uint16_t step = 1; step <= 200; step++, peers_after(10 * MILLISECOND))
        greedy += gets_certificate((NetAddress){ALICE.ip, step});
    RationRule rule = HANDSHAKE_RATION;
    assert_between(greedy, rule.each.burst, rule.each.burst + 2 * rule.each.per_second);
    for (uint8_t host = 0; host < 100; host++)
        crowd += gets_certificate((NetAddress){IPV4(198, 51, 100, host), 1});
    assert_between(crowd, rule.total.burst - 1, rule.total.burst);
}

static void note_packet(void *context, const uint8_t *packet, size_t size) {
    note_reply(context, NULL, packet, size);
}

static bool give_sctp(Sctp *sctp, const char *hex) {
    uint8_t packet[200];
    return sctp_receive(sctp, packet, from_hex(packet, sizeof packet, hex), bench.now);
}

/* The checksums were computed bit by bit, in Python. */
TEST(sctp_acknowledges_past_its_losses_and_skips_the_browsers) {
    Sctp sctp;
    sctp_init(&sctp, (PacketSink){note_packet, NULL}, (PacketSink){note_packet, NULL}, 7);
    assert_true(give_sctp(&sctp, "13881388 00000000 00000000"
                                 "01000014 00000009 00010000 00020002 00000064"));
    assert_true(give_sctp(&sctp, "13881388 00000007 00000000 0a000004"));
    assert_false(give_sctp(&sctp, "13881388 00000008 00000000 06000004"));
    assert_false(give_sctp(&sctp, "13881388 00000007 00000000"
                                  "00060011 00000065 00010000 00000035 ee"));
    assert_true(give_sctp(&sctp, "13881388 00000007 00000000"
                                 "00070011 00000069 00010000 00000035 dd"));
    assert_hex(bench.reply, bench.reply_size, "dd");
    for (int i = 0; i < 3; i++) sctp_send(&sctp, (const uint8_t *)"\xAA", 1, bench.now);
    assert_true(give_sctp(&sctp, "13881388 00000007 00000000"
                                 "03000014 00000001 00010000 00010000 00020002"));
    sctp_flush(&sctp, bench.now + SECOND);
    assert_hex(bench.reply, bench.reply_size,
               "13881388 00000009 dac73406 03000010 00000069 00100000 00000000 c0000008"
               "00000003");
}

int main(void) {
#define WITH_SERVER(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stun_is_answered_for_our_user_only_and_never_with_more_bytes),
        WITH_SERVER(a_stranger_gets_less_than_it_sent_and_leaves_nothing_behind),
        WITH_SERVER(a_cookie_is_good_for_one_address_and_a_short_time),
        WITH_SERVER(handshakes_are_rationed_and_one_address_cannot_take_them_all),
        cmocka_unit_test(sctp_acknowledges_past_its_losses_and_skips_the_browsers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

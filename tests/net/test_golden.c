/* Every kind of ENet datagram, byte for byte, between a real end and one that is played by hand.
 * Released clients and servers depend on these: never change them. */
#include "net/by_hand.h"
#include "net/rig.h"

/* In a pattern, "kkkkkkkk" is the cookie, "iiiiiiii" the connect id, and "tttt" the time that the
 * real end last sent. Each is read from a datagram that arrives, and put in one that is sent. */
typedef struct {
    Rig *rig;
    UdpSocket socket;
    NetAddress other;
    uint8_t cookie[4], connect_id[4], time[2];
} Hand;

static uint8_t *field_of(Hand *hand, char letter) {
    return letter == 'k' ? hand->cookie : letter == 'i' ? hand->connect_id : hand->time;
}

/* Fills `bytes` from the pattern. The fields first take their values from `arrived`, if given. */
static size_t expand(Hand *hand, const char *pattern, const uint8_t *arrived, uint8_t *bytes) {
    size_t size = 0;
    for (const char *at = pattern; *(at += strspn(at, " "));) {
        size_t digits = strspn(at, "kit");
        if (digits == 0) {
            size += from_hex(bytes + size, 1, (char[]){at[0], at[1], '\0'});
            at += 2;
            continue;
        }
        if (arrived) memcpy(field_of(hand, *at), arrived + size, digits / 2);
        memcpy(bytes + size, field_of(hand, *at), digits / 2);
        size += digits / 2;
        at += digits;
    }
    return size;
}

static void say(Hand *hand, const char *pattern) {
    uint8_t bytes[NOTICE_MAX_SIZE];
    assert_true(socket_send(hand->socket, hand->other, bytes, expand(hand, pattern, NULL, bytes)));
    rig_step(hand->rig);
}

static void hear(Hand *hand, const char *pattern) {
    uint8_t arrived[NOTICE_MAX_SIZE] = {0}, expected[NOTICE_MAX_SIZE];
    size_t size;
    rig_run_until(hand->rig,
                  (size = socket_receive(hand->socket, &hand->other, arrived, sizeof arrived)) > 0);
    size_t expected_size = expand(hand, pattern, arrived, expected);
    assert_memory_equal(arrived, expected, expected_size);
    assert_int_equal(size, expected_size);
}

static Hand hand_create(void) {
    Error error;
    Hand hand = {.rig = rig_create(RIG_UDP, 1)};
    hand.socket = socket_open((NetAddress){.ip = IP_LOOPBACK}, &error);
    hand.other = hand.rig->address;
    return hand;
}

static void hand_destroy(Hand *hand) {
    rig_destroy(hand->rig);
    socket_close(hand->socket);
}

/* MTU, window, channels, two bandwidths and three throttle settings. */
#define SETTINGS " 00000500 00010000 00000002 00000000 00000000 00001388 00000002 00000002 "

TEST(a_server_speaks_the_released_bytes) {
    Hand hand = hand_create();
    End *server = &hand.rig->server;
    by_hand_send_notice(hand.socket, hand.other,
                        &(Notice){.kind = NOTICE_COOKIE_REQUEST, .token = 7});
    hear(&hand, "ffff524f 02 0000000000000007 00 kkkkkkkk");
    say(&hand, "8fff 1234 00000000 82ff0001 0000 ffff" SETTINGS "a1a2a3a4 kkkkkkkk");
    hear(&hand, "8000 tttt a1a2a3a4 83ff0001 0000 0000" SETTINGS "a1a2a3a4");
    say(&hand, "0000 a1a2a3a4 01ff0001 0001 tttt");
    assert_int_equal(server->connects, 1);

    say(&hand, "8000 1235 a1a2a3a4 86000001 0002 aabb");
    hear(&hand, "0000 a1a2a3a4 01000001 0001 1235");
    assert_hex(server->last, server->last_size, "aabb");
    say(&hand, "4000 ccddee");
    assert_hex(server->last, server->last_size, "ccddee");
    say(&hand, "8000 1236 a1a2a3a4 85ff0002 49010000 0000 0001 ff");
    hear(&hand, "0000 a1a2a3a4 01ff0002 0002 1236");
    assert_hex(server->last, server->last_size, "ff");

    end_send(server, CHANNEL_UNRELIABLE, 5);
    hear(&hand, "4000 0000000078");
    end_send(server, CHANNEL_RELIABLE, 5);
    end_send(server, CHANNEL_UNRELIABLE, 5);
    hear(&hand, "8000 tttt a1a2a3a4 86000001 0005 0000000078 49010000 0002 0005 0000000178");
    say(&hand, "0000 a1a2a3a4 01000001 0001 tttt");
    hear(&hand, "8000 tttt a1a2a3a4 85ff0002");
    say(&hand, "0000 a1a2a3a4 01ff0002 0002 tttt");

    transport_disconnect(server->transport, server->peer);
    hear(&hand, "8000 tttt a1a2a3a4 84ff0003 00000000");
    say(&hand, "0000 a1a2a3a4 01ff0003 0003 tttt");
    assert_int_equal(end_open_peers(server), 0);
    hand_destroy(&hand);
}

TEST(a_client_speaks_the_released_bytes) {
    Hand hand = hand_create();
    hand.rig->address = socket_address(hand.socket);
    End *client = rig_add_client(hand.rig, (LinkFaults){0});
    Notice request;
    rig_run_until(hand.rig, by_hand_receive_notice(hand.socket, &request, &hand.other));
    by_hand_send_notice(
        hand.socket, hand.other,
        &(Notice){.kind = NOTICE_COOKIE_REPLY, .token = request.token, .cookie = 0xB1B2B3B4});
    hear(&hand, "8fff tttt 00000000 82ff0001 0000 ffff" SETTINGS "iiiiiiii b1b2b3b4");
    say(&hand, "a000 1234 iiiiiiii 83ff0001 0123 0201" SETTINGS "iiiiiiii");
    hear(&hand, "9123 tttt iiiiiiii 01ff0001 0001 1234 85ff0002");
    say(&hand, "2000 iiiiiiii 01ff0002 0002 tttt");
    assert_int_equal(client->connects, 1);

    end_send(client, CHANNEL_UNRELIABLE, 5);
    hear(&hand, "5123 0000000078");
    end_send(client, CHANNEL_RELIABLE, 5);
    hear(&hand, "9123 tttt iiiiiiii 86000001 0005 0000000078");
    say(&hand, "6000 aabb");
    assert_hex(client->last, client->last_size, "aabb");

    say(&hand, "a000 1235 iiiiiiii 84ff0002 00000000");
    hear(&hand, "1123 iiiiiiii 44ff0003 00000000");
    assert_true(client->drops == 1 && client->reason == DROP_CLOSED);
    hand_destroy(&hand);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_speaks_the_released_bytes),
        cmocka_unit_test(a_client_speaks_the_released_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The reliable layer's two ends, over links on a virtual clock. */
#include "net/bytes.h"
#include "net/rig.h"
#include "net/transport_limits.h"
#include "net/web/reliable_layer.h"

typedef struct Pair Pair;

typedef struct {
    Pair *pair;
    ReliableLayer layer;
    Link out;
    uint32_t sent, received, packets;
    uint8_t last[LAYER_MAX_PACKET];
    size_t last_size;
} Side;

struct Pair {
    Micros now;
    Rng rng;
    LinkFaults faults;
    Side a, b;
};

static void put_on_link(void *context, const uint8_t *packet, size_t size) {
    Side *side = context;
    require(size <= LAYER_MAX_PACKET);
    side->packets++;
    memcpy(side->last, packet, side->last_size = size);
    link_send(&side->out, &side->pair->faults, &side->pair->rng, side->pair->now, packet, size);
}

static void open_pair(Pair *pair, LinkFaults faults) {
    *pair = (Pair){.now = 1000 * SECOND, .rng = {7}, .faults = faults};
    pair->a.pair = pair->b.pair = pair;
    layer_open(&pair->a.layer, (PacketSink){put_on_link, &pair->a}, pair->now);
    layer_open(&pair->b.layer, (PacketSink){put_on_link, &pair->b}, pair->now);
}

static void close_pair(Pair *pair) {
    layer_free(&pair->a.layer);
    layer_free(&pair->b.layer);
    link_free(&pair->a.out);
    link_free(&pair->b.out);
}

static void serve(Side *side, Side *other, Micros now) {
    for (LinkDatagram *datagram; (datagram = link_receive(&other->out, now)); free(datagram))
        assert_true(layer_receive(&side->layer, datagram->data, datagram->size, now));
    for (TransportEvent event; layer_deliver(&side->layer, &event);)
        if (event.channel == CHANNEL_RELIABLE)
            assert_int_equal(bytes_get(event.data, 4), side->received++);
    layer_check_timeout(&side->layer, now);
    layer_flush(&side->layer, now);
}

static void run(Pair *pair, Micros duration) {
    for (Micros end = pair->now + duration; pair->now < end;) {
        pair->now += RIG_STEP;
        serve(&pair->a, &pair->b, pair->now);
        serve(&pair->b, &pair->a, pair->now);
    }
}

static bool send_next(Side *side, size_t size) {
    uint8_t message[LAYER_MAX_MESSAGE] = {0};
    bytes_put(message, 4, side->sent++);
    return layer_send(&side->layer, CHANNEL_RELIABLE, message, size);
}

TEST(its_bytes_are_fixed) {
    Pair pair;
    open_pair(&pair, (LinkFaults){0});
    layer_send(&pair.a.layer, CHANNEL_UNRELIABLE, (const uint8_t *)"\xAA\xBB", 2);
    layer_send(&pair.a.layer, CHANNEL_RELIABLE, (const uint8_t *)"\xCC", 1);
    uint8_t third[8];
    assert_true(layer_receive(&pair.a.layer, third, from_hex(third, 8, "1003 0002 dd"), pair.now));
    layer_flush(&pair.a.layer, pair.now);
    assert_hex(pair.a.last, pair.a.last_size, "0002 aabb  2006 0000 00000004  1003 0000 cc");
    layer_send_close(pair.a.layer.sink, true);
    assert_hex(pair.a.last, pair.a.last_size, "3001 01");
    close_pair(&pair);
}

TEST(reliable_messages_arrive_once_and_in_order_past_the_wrap_of_their_numbers) {
    Pair pair;
    open_pair(&pair, (LinkFaults){.delay = 50 * MILLISECOND,
                                  .jitter = 20 * MILLISECOND,
                                  .loss_percent = 20,
                                  .duplicate_percent = 10,
                                  .reorder_percent = 10});
    while (pair.a.sent < 70000) {
        while (pair.a.layer.unacknowledged.count < 100) assert_true(send_next(&pair.a, 40));
        run(&pair, RIG_STEP);
    }
    run(&pair, 10 * SECOND);
    assert_int_equal(pair.b.received, pair.a.sent);
    assert_int_equal(pair.a.layer.unacknowledged.bytes, 0);
    close_pair(&pair);
}

TEST(a_download_goes_a_window_at_a_time_and_is_not_resent_on_a_slow_link) {
    Pair pair;
    open_pair(&pair, (LinkFaults){.delay = 300 * MILLISECOND});
    run(&pair, 10 * SECOND);
    pair.a.packets = 0;
    for (int i = 0; i < 100; i++) send_next(&pair.a, 1000);
    assert_int_equal(pair.a.layer.unacknowledged.bytes, 100 * 1000);
    run(&pair, 100 * MILLISECOND);
    assert_between(pair.a.packets, LAYER_WINDOW - 1, LAYER_WINDOW + 1);
    run(&pair, 2500 * MILLISECOND);
    assert_int_equal(pair.b.received, 100);
    assert_between(pair.a.packets, 100, 106);
    close_pair(&pair);
}

TEST(pings_keep_a_quiet_lossy_connection_and_an_outage_ends_it) {
    Pair pair;
    open_pair(&pair, (LinkFaults){.delay = 100 * MILLISECOND, .loss_percent = 30});
    run(&pair, 300 * SECOND);
    pair.faults.loss_percent = 0;
    run(&pair, 3 * SECOND);
    pair.faults.down = true;
    run(&pair, PEER_TIMEOUT - 2 * SECOND);
    assert_false(pair.a.layer.ended || pair.b.layer.ended);
    run(&pair, 3 * SECOND);
    assert_true(pair.a.layer.ended);
    assert_int_equal(pair.a.layer.reason, DROP_TIMEOUT);
    close_pair(&pair);
}

TEST(a_peer_that_takes_nothing_ends_in_a_backlog) {
    Pair pair;
    open_pair(&pair, (LinkFaults){.down = true});
    while (send_next(&pair.a, 1024)) continue;
    assert_int_equal(pair.a.sent, MAX_QUEUED_BYTES / 1024 + 1);
    assert_int_equal(pair.a.layer.reason, DROP_BACKLOG);
    close_pair(&pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_bytes_are_fixed),
        cmocka_unit_test(reliable_messages_arrive_once_and_in_order_past_the_wrap_of_their_numbers),
        cmocka_unit_test(a_download_goes_a_window_at_a_time_and_is_not_resent_on_a_slow_link),
        cmocka_unit_test(pings_keep_a_quiet_lossy_connection_and_an_outage_ends_it),
        cmocka_unit_test(a_peer_that_takes_nothing_ends_in_a_backlog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

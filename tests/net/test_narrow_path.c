/* Paths that drop large datagrams without a word, over real sockets on the virtual clock. */
#include "net/rig.h"
#include "net/udp/path_mtu.h"
#include "sim/rng.h"

enum { FLAGS = RIG_UDP | RIG_RELAYED | RIG_SECURE, BURST = 20 };

static size_t max_payload(const End *end) {
    return transport_peer_info(end->transport, end->peer).max_payload;
}

/* ENet packs these several to a datagram, as it does a map. Returns how long they took. */
static Micros deliver_burst(Rig *rig, End *from, End *to) {
    Micros start = rig->now;
    for (int i = 0; i < BURST; i++)
        assert_true(end_send(from, CHANNEL_RELIABLE, TRANSPORT_SAFE_PAYLOAD));
    rig_run_until(rig, to->received[CHANNEL_RELIABLE] == from->sent[CHANNEL_RELIABLE]);
    assert_int_equal(from->drops + to->drops + (int)to->out_of_order[CHANNEL_RELIABLE], 0);
    return rig->now - start;
}

/* Returns how many arrived. */
static uint32_t stream_largest(Rig *rig, End *from, End *to, int count) {
    uint32_t before = to->received[CHANNEL_UNRELIABLE];
    for (int i = 0; i < count; i++, rig_step(rig))
        assert_true(end_send(from, CHANNEL_UNRELIABLE, max_payload(from)));
    rig_run(rig, 200 * MILLISECOND);
    return to->received[CHANNEL_UNRELIABLE] - before;
}

TEST(each_direction_finds_a_size_that_works) {
    static const size_t LIMITS[] = {PATH_MTU_MAX - 1, 972, 800, PATH_MTU_MIN};
    for (size_t i = 0; i < sizeof LIMITS / sizeof *LIMITS; i++) {
        Rig *rig = rig_create(FLAGS, 1);
        End *client =
            rig_join(rig, (LinkFaults){.delay = 30 * MILLISECOND, .max_datagram = LIMITS[i]});
        End *ends[] = {&rig->server, client};
        for (int from = 0; from < 2; from++) {
            assert_between(deliver_burst(rig, ends[from], ends[!from]), 0, 3 * SECOND);
            rig_run(rig, 3 * SECOND);
            assert_between(max_payload(ends[from]), 0.75 * (double)LIMITS[i], LIMITS[i]);
            assert_int_equal(stream_largest(rig, ends[from], ends[!from], 10), 10);
        }
        for (Reject why = 0; why < REJECT_COUNT; why++)
            assert_int_equal(end_rejected(client, why) + end_rejected(&rig->server, why), 0);
        rig_destroy(rig);
    }
}

TEST(no_datagram_is_larger_than_ipv6_promises_to_carry) {
    Rig *rig = rig_create(RIG_UDP | RIG_RELAYED, 1);
    End *client = rig_join(rig, (LinkFaults){.max_datagram = 1232});
    for (size_t size = 600; size <= TRANSPORT_MAX_PAYLOAD; size += 12, rig_step(rig)) {
        assert_true(end_send(&rig->server, CHANNEL_RELIABLE, 40));
        for (int i = 0; i < 2; i++) assert_true(end_send(&rig->server, CHANNEL_UNRELIABLE, size));
    }
    rig_run(rig, SECOND);
    assert_int_equal(client->received[CHANNEL_UNRELIABLE], rig->server.sent[CHANNEL_UNRELIABLE]);
    rig_destroy(rig);
}

TEST(the_size_follows_a_path_that_narrows_and_widens_again) {
    Rig *rig = rig_create(FLAGS, 1);
    End *client = rig_join(rig, (LinkFaults){0});
    size_t full = max_payload(&rig->server);
    deliver_burst(rig, &rig->server, client);
    rig_run(rig, 4 * SECOND);

    rig_set_faults(client, (LinkFaults){.max_datagram = 600});
    assert_between(deliver_burst(rig, &rig->server, client), 0, 3 * SECOND);
    assert_between(max_payload(&rig->server), TRANSPORT_SAFE_PAYLOAD, 600);

    rig_set_faults(client, (LinkFaults){0});
    stream_largest(rig, &rig->server, client, (int)(PATH_MTU_CHECK_INTERVAL / RIG_STEP));
    assert_int_equal(max_payload(&rig->server), full);
    rig_destroy(rig);
}

TEST(an_outage_is_not_taken_for_a_narrow_path) {
    Rig *rig = rig_create(FLAGS, 1);
    End *client = rig_join(rig, (LinkFaults){0});
    size_t full = max_payload(&rig->server);
    rig_set_faults(client, (LinkFaults){.down = true});
    assert_int_equal(stream_largest(rig, &rig->server, client, 600), 0);
    assert_int_equal(max_payload(&rig->server), full);
    rig_destroy(rig);
}

TEST(a_wide_path_costs_one_probe_for_each_check_and_small_traffic_none) {
    enum { STEPS = (int)(PATH_MTU_CHECK_INTERVAL / RIG_STEP) - 100, PINGS_AND_ACKS = 600 };
    static const size_t SIZES[] = {500, 1000};
    for (size_t is_large = 0; is_large < 2; is_large++) {
        Rig *rig = rig_create(RIG_UDP, 1);
        rig_join(rig, (LinkFaults){0});
        uint64_t before = transport_stats(rig->server.transport).bytes_sent;
        for (int i = 0; i < STEPS; i++, rig_step(rig))
            end_send(&rig->server, CHANNEL_UNRELIABLE, SIZES[is_large]);
        uint64_t extra = transport_stats(rig->server.transport).bytes_sent - before -
                         STEPS * (SIZES[is_large] + 2);
        assert_between(extra, is_large * PATH_MTU_MAX, is_large * PATH_MTU_MAX + PINGS_AND_ACKS);
        rig_destroy(rig);
    }
}

TEST(a_peer_cannot_talk_the_size_out_of_its_bounds) {
    PathMtu mtu = path_mtu_start(0);
    path_mtu_note_sent(&mtu, PATH_MTU_MAX);
    for (Micros now = 0; now < 10 * SECOND; now += SECOND) {
        path_mtu_probes_due(&mtu, now, 0, (size_t[PATH_MTU_SIZE_COUNT]){0});
        path_mtu_note_answer(&mtu, PATH_MTU_MIN - 1, now);
        path_mtu_note_answer(&mtu, UINT16_MAX, now);
        assert_int_equal(mtu.size, PATH_MTU_MAX);
    }
}

static void loss_and_outages_do_not_shrink_a_wide_path(void **state) {
    (void)state;
    Rng rng = {7};
    PathMtu mtu = path_mtu_start(0);
    for (Micros now = 0; now < 3600 * SECOND; now += SECOND) {
        path_mtu_note_sent(&mtu, PATH_MTU_MAX);
        path_mtu_doubt(&mtu);
        size_t sizes[PATH_MTU_SIZE_COUNT];
        size_t count = path_mtu_probes_due(&mtu, now, SECOND, sizes);
        bool is_down = now / SECOND % 10 >= 8;
        for (size_t i = 0; i < count && !is_down; i++)
            if (!rng_one_in(&rng, 3)) path_mtu_note_answer(&mtu, sizes[i], now);
        assert_int_equal(mtu.size, PATH_MTU_MAX);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loss_and_outages_do_not_shrink_a_wide_path),
        cmocka_unit_test(each_direction_finds_a_size_that_works),
        cmocka_unit_test(no_datagram_is_larger_than_ipv6_promises_to_carry),
        cmocka_unit_test(the_size_follows_a_path_that_narrows_and_widens_again),
        cmocka_unit_test(an_outage_is_not_taken_for_a_narrow_path),
        cmocka_unit_test(a_wide_path_costs_one_probe_for_each_check_and_small_traffic_none),
        cmocka_unit_test(a_peer_cannot_talk_the_size_out_of_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Two ticks in one wake-up: when the host does that, and that clients cannot tell. */
#include "host/pairing.h"
#include "netcode/rig.h"
#include "support/check.h"

static void count_update(Rig *rig) {
    ++*(int32_t *)rig->context;
}

static int32_t updates_in(Rig *rig, Micros duration) {
    int32_t updates = 0;
    rig->context = &updates;
    rig->after_host_update = count_update;
    rig_run(rig, duration);
    rig->after_host_update = NULL;
    return updates;
}

static Rig *rig_with_wanderers(RigConfig config, int32_t count, LinkFaults link) {
    Rig *rig = rig_create(&config);
    GuestConfig guest = guest_default_config();
    guest.kind = GUEST_WANDERS;
    guest.link = link;
    for (int32_t i = 0; i < count; i++) rig_add_guest(rig, &guest);
    rig_run(rig, 5 * SECOND);
    return rig;
}

TEST(the_host_wakes_once_for_each_snapshot_and_no_tick_counts_as_late) {
    Rig *rig = rig_with_wanderers(rig_default_config(), 2, link_of(60, 0, 0));
    HostStats before = host_stats(rig->host);
    assert_int_equal(updates_in(rig, SECOND), 30);
    HostStats after = host_stats(rig->host);
    assert_int_equal(after.ticks - before.ticks, 60);
    assert_int_equal(after.snapshots_sent - before.snapshots_sent, 2 * 30);
    assert_int_equal(after.late_ticks, 0);

    rig->host_frozen_until = rig->host_due + SECOND / 60 + MILLISECOND;
    rig_run(rig, SECOND);
    assert_int_equal(host_stats(rig->host).late_ticks, 2);
    rig_destroy(rig);
}

TEST(no_snapshot_is_held_back) {
    static const int32_t UPDATES_AT_RATE[][2] = {{60, 60}, {20, 40}, {15, 30}};
    for (int i = 0; i < 3; i++) {
        RigConfig config = rig_default_config();
        config.host.snapshot_rate = UPDATES_AT_RATE[i][0];
        Rig *rig = rig_with_wanderers(config, 1, link_of(0, 0, 0));
        uint64_t sent = host_stats(rig->host).snapshots_sent;
        assert_int_equal(updates_in(rig, SECOND), UPDATES_AT_RATE[i][1]);
        assert_int_equal(host_stats(rig->host).snapshots_sent - sent, UPDATES_AT_RATE[i][0]);
        rig_destroy(rig);
    }
}

TEST(a_connection_that_is_not_playing_yet_gets_an_update_every_tick) {
    Rig *rig = rig_with_wanderers(rig_default_config(), 1, link_of(0, 0, 0));
    PeerId peer;
    Transport *silent = rig_connect_by_hand(rig, &peer);
    assert_int_equal(updates_in(rig, SECOND), 60);
    transport_destroy(silent);
    rig_destroy(rig);
}

typedef struct {
    double margin_ms, clients_round_trip_ms, hosts_round_trip_ms;
} Timings;

static Timings timings_at(int32_t round_trip_ms, bool every_tick) {
    Rig *rig = rig_with_wanderers(rig_default_config(), 1, link_of(round_trip_ms, 0, 0));
    rig->wakes_every_tick = every_tick;
    assert_between(updates_in(rig, 4 * SECOND), every_tick ? 239 : 119, every_tick ? 241 : 121);
    Figures figures = rig_measure(rig, 3 * SECOND);
    HostPlayer player;
    require(host_player(rig->host, guest_slot(&rig->guests[0]), &player));
    rig_destroy(rig);
    return (Timings){figures.input_margin_ms, figures.round_trip_ms,
                     (double)player.round_trip / MILLISECOND};
}

TEST(margins_and_round_trips_are_those_of_a_host_that_wakes_every_tick) {
    for (int32_t round_trip_ms = 20; round_trip_ms < 56; round_trip_ms += 7) {
        Timings paired = timings_at(round_trip_ms, false), single = timings_at(round_trip_ms, true);
        assert_between(paired.margin_ms - single.margin_ms, -3, 3);
        assert_between(paired.clients_round_trip_ms - single.clients_round_trip_ms, -3, 3);
        assert_between(paired.hosts_round_trip_ms - single.hosts_round_trip_ms, -3, 3);
    }
}

typedef struct {
    Transport transport;
    uint64_t datagrams;
    Pairing pairing;
    Micros now;
} Bench;

static TransportStats bench_stats(const Transport *transport) {
    return (TransportStats){.datagrams_received = ((const Bench *)transport)->datagrams};
}

/* Whether the next tick is held, after `frames` in each of which so many inputs came. */
static bool holds_after(Bench *bench, int32_t frames, int32_t inputs, bool are_dated) {
    static const TransportOps OPS = {.stats = bench_stats};
    static const LiveMatch LIVE = {.assets.tuning.tick_rate = 60, .ticks_to_frame = 2};
    static ConnectionTable table;
    bench->transport.ops = &OPS;
    table.transport = &bench->transport;
    TransportEvent input = {
        .kind = TRANSPORT_RECEIVED, .channel = CHANNEL_UNRELIABLE, .wait.is_known = are_dated};
    for (int32_t frame = 0; frame < frames; frame++) {
        bench->now += SECOND / 30;
        bench->datagrams += (uint64_t)inputs;
        pairing_date(&bench->pairing, &input, 0, bench->now, bench->now);
        pairing_decide(&bench->pairing, &table, &LIVE, bench->now);
    }
    return bench->pairing.holds_tick;
}

TEST(a_flood_or_an_undated_input_stops_the_pairing_for_a_second) {
    Bench bench = {0};
    assert_true(holds_after(&bench, 5, 90, true));
    assert_false(holds_after(&bench, 1, 110, true));
    assert_false(holds_after(&bench, 29, 1, true));
    assert_true(holds_after(&bench, 2, 1, true));

    assert_false(holds_after(&bench, 1, 1, false));
    assert_false(holds_after(&bench, 29, 1, true));
    assert_true(holds_after(&bench, 2, 1, true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_wakes_once_for_each_snapshot_and_no_tick_counts_as_late),
        cmocka_unit_test(no_snapshot_is_held_back),
        cmocka_unit_test(a_connection_that_is_not_playing_yet_gets_an_update_every_tick),
        cmocka_unit_test(margins_and_round_trips_are_those_of_a_host_that_wakes_every_tick),
        cmocka_unit_test(a_flood_or_an_undated_input_stops_the_pairing_for_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

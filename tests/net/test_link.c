#include "net/rig.h"

enum { COUNT = 10000 };

typedef struct {
    int arrived, overtaken;
    Micros fastest, slowest;
    uint64_t hash;
} Outcome;

/* Sends its time of sending every 10 ms, and looks for arrivals every millisecond. */
static Outcome carry(LinkFaults faults, uint64_t seed) {
    Link link = {0};
    Rng rng = {seed};
    Outcome outcome = {.fastest = NEVER};
    Micros latest = 0;
    for (Micros now = 0; now < COUNT * RIG_STEP + SECOND; now += MILLISECOND) {
        if (now % RIG_STEP == 0 && now < COUNT * RIG_STEP)
            link_send(&link, &faults, &rng, now, &now, sizeof now);
        for (LinkDatagram *datagram; (datagram = link_receive(&link, now)); free(datagram)) {
            Micros sent;
            memcpy(&sent, datagram->data, sizeof sent);
            outcome.arrived++;
            outcome.overtaken += sent < latest;
            outcome.hash = rng_mix(outcome.hash + (uint64_t)sent);
            if (sent > latest) latest = sent;
            if (now - sent < outcome.fastest) outcome.fastest = now - sent;
            if (now - sent > outcome.slowest) outcome.slowest = now - sent;
        }
    }
    link_free(&link);
    return outcome;
}

TEST(delay_is_exact_and_jitter_goes_either_side) {
    Outcome steady = carry((LinkFaults){.delay = 50 * MILLISECOND}, 1);
    assert_true(steady.arrived == COUNT && steady.overtaken == 0);
    assert_true(steady.fastest == 50 * MILLISECOND && steady.slowest == 50 * MILLISECOND);

    Outcome shaky = carry((LinkFaults){.delay = 50 * MILLISECOND, .jitter = 20 * MILLISECOND}, 1);
    assert_true(shaky.arrived == COUNT && shaky.overtaken > 0);
    assert_between(shaky.fastest, 30 * MILLISECOND, 31 * MILLISECOND);
    assert_int_equal(shaky.slowest, 70 * MILLISECOND);
}

TEST(each_fault_strikes_its_share) {
    assert_between(carry((LinkFaults){.loss_percent = 20}, 1).arrived, 7850, 8150);
    assert_between(carry((LinkFaults){.duplicate_percent = 10}, 1).arrived, 10900, 11100);
    assert_between(carry((LinkFaults){.reorder_percent = 5}, 1).overtaken, 420, 580);
    assert_int_equal(carry((LinkFaults){.down = true}, 1).arrived, 0);
}

TEST(the_seed_decides_the_faults) {
    LinkFaults faults = {.jitter = 30 * MILLISECOND, .loss_percent = 5};
    assert_true(carry(faults, 7).hash == carry(faults, 7).hash);
    assert_true(carry(faults, 7).hash != carry(faults, 8).hash);
}

TEST(the_simulated_network_ignores_the_clocks_of_its_ends) {
    Rig *rig = rig_create(0, 1);
    End *client = rig_join(rig, (LinkFaults){.delay = SECOND});
    end_send(client, CHANNEL_UNRELIABLE, 4);
    transport_flush(client->transport, 0);
    assert_false(
        transport_poll(rig->server.transport, rig->now + 60 * SECOND, &(TransportEvent){0}));
    rig_run(rig, SECOND);
    assert_int_equal(rig->server.received[CHANNEL_UNRELIABLE], 1);
    rig_destroy(rig);
}

TEST(a_changed_address_silences_the_connection_but_not_the_next) {
    Rig *rig = rig_create(0, 1);
    End *client = rig_join(rig, (LinkFaults){0});
    simulated_change_address(client->raw, IPV4(10, 0, 0, 2));
    end_send(client, CHANNEL_RELIABLE, 4);
    end_send(&rig->server, CHANNEL_RELIABLE, 4);
    rig_run_until(rig, client->drops == 1 && rig->server.drops == 1);
    assert_int_equal(client->received[CHANNEL_RELIABLE] + rig->server.received[CHANNEL_RELIABLE],
                     0);

    transport_connect(client->transport, rig->address, rig->now);
    rig_run_until(rig, rig->server.connects == 2);
    assert_true(ip_equal(transport_peer_info(rig->server.transport, rig->server.peer).address.ip,
                         IPV4(10, 0, 0, 2)));
    rig_destroy(rig);
}

static double bytes_down_in_play(unsigned flags) {
    Rig *rig = rig_create(flags | RIG_SECURE, 1);
    rig_join(rig, (LinkFaults){0});
    rig_run(rig, SECOND);
    uint64_t before = transport_stats(rig->server.transport).bytes_sent;
    for (int i = 0; i < 1000; i++) {
        end_send(&rig->server, CHANNEL_UNRELIABLE, 40);
        transport_flush(rig->server.transport, rig->now);
        rig_run(rig, 3 * RIG_STEP);
    }
    uint64_t bytes = transport_stats(rig->server.transport).bytes_sent - before;
    rig_destroy(rig);
    return (double)bytes / 1000;
}

TEST(a_snapshot_costs_20_bytes_and_a_little_for_pings_both_simulated_and_real) {
    /* At most one ping of 12 bytes and one acknowledgement of 14 for each 33 snapshots. */
    assert_between(bytes_down_in_play(0), 60.5, 60.8);
    assert_between(bytes_down_in_play(RIG_UDP), 60.5, 60.8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delay_is_exact_and_jitter_goes_either_side),
        cmocka_unit_test(each_fault_strikes_its_share),
        cmocka_unit_test(the_seed_decides_the_faults),
        cmocka_unit_test(the_simulated_network_ignores_the_clocks_of_its_ends),
        cmocka_unit_test(a_changed_address_silences_the_connection_but_not_the_next),
        cmocka_unit_test(a_snapshot_costs_20_bytes_and_a_little_for_pings_both_simulated_and_real),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

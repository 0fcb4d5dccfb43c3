/* Snapshots that are each coded against the one before: who gets them, and what a loss costs. */
#include "netcode/audit.h"
#include "netcode/state.h"
#include "support/check.h"

#define SNAPSHOT_INTERVAL (SECOND / 30)

static Rig *audited_rig(void) {
    RigConfig config = rig_default_config();
    Rig *rig = rig_create(&config);
    audit_attach(rig);
    return rig;
}

static void finish(Rig *rig) {
    assert_true(audit_detach(rig) > 0);
    rig_destroy(rig);
}

static Guest *join(Rig *rig, LinkFaults link) {
    GuestConfig config = guest_default_config();
    config.kind = GUEST_FIGHTS;
    config.link = link;
    config.watcher = audit_frame;
    Guest *guest = rig_join(rig, &config);
    rig_run(rig, 3 * SECOND);
    return guest;
}

/* On the links of these tests, an acknowledged baseline is always older. */
static bool is_chained(const Guest *guest) {
    return guest->client->receiver.newest_header.baseline_age == 1;
}

static void lose_snapshots_for(Rig *rig, Guest *guest, Micros duration) {
    simulated_set_faults(guest->link, guest->config.link, (LinkFaults){.down = true});
    rig_run(rig, duration);
    guest_set_link(guest, guest->config.link);
}

TEST(only_a_clean_link_of_moderate_length_gets_a_chain) {
    Rig *rig = audited_rig();
    const Guest *clean = join(rig, link_of(100, 5, 0)), *lossy = join(rig, link_of(100, 5, 5));
    const Guest *distant = join(rig, link_of(300, 0, 0));
    for (int second = 0; second < 20; second++) {
        rig_run(rig, SECOND);
        assert_true(is_chained(clean));
        assert_false(is_chained(lossy));
        assert_false(is_chained(distant));
    }
    assert_true(client_stats(clean->client)->bytes_down < client_stats(lossy->client)->bytes_down);
    finish(rig);
}

TEST(a_broken_chain_costs_about_a_round_trip) {
    Rig *rig = audited_rig();
    Guest *guest = join(rig, link_of(100, 0, 0));
    require(is_chained(guest));
    lose_snapshots_for(rig, guest, SNAPSHOT_INTERVAL);
    rig_run(rig, SECOND);
    assert_false(is_chained(guest));
    assert_between(client_stats(guest->client)->snapshots_lost, 2, 6);
    assert_int_equal(client_stats(guest->client)->malformed, 0);
    finish(rig);
}

TEST(the_first_snapshot_after_an_outage_can_be_read) {
    Rig *rig = audited_rig();
    Guest *guest = join(rig, link_of(100, 0, 0));
    lose_snapshots_for(rig, guest, SECOND);
    uint64_t before = client_stats(guest->client)->snapshots;
    rig_run(rig, 50 * MILLISECOND + 2 * SNAPSHOT_INTERVAL);
    assert_true(client_stats(guest->client)->snapshots > before);
    finish(rig);
}

TEST(each_break_doubles_the_time_until_the_next_chain) {
    Rig *rig = audited_rig();
    Guest *guest = join(rig, link_of(100, 0, 0));
    for (int minutes = 4; minutes <= 8; minutes *= 2) {
        lose_snapshots_for(rig, guest, SNAPSHOT_INTERVAL);
        rig_run(rig, (minutes * 60 - 5) * SECOND);
        assert_false(is_chained(guest));
        rig_run(rig, 10 * SECOND);
        assert_true(is_chained(guest));
    }
    finish(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_clean_link_of_moderate_length_gets_a_chain),
        cmocka_unit_test(a_broken_chain_costs_about_a_round_trip),
        cmocka_unit_test(the_first_snapshot_after_an_outage_can_be_read),
        cmocka_unit_test(each_break_doubles_the_time_until_the_next_chain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

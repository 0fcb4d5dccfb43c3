/* The client's two clocks: how early inputs arrive, and how far the view lags. */
#include "netcode/audit.h"
#include "netcode/stages.h"
#include "support/check.h"

#define BAD_LINK link_of(100, 20, 5)

static Rig *wanderers(RigConfig config, GuestConfig guest) {
    config.maps[0] = PLAYGROUND;
    Rig *rig = rig_create(&config);
    audit_attach(rig);
    guest.kind = GUEST_WANDERS;
    guest.watcher = audit_frame;
    for (int i = 0; i < 4; i++) require(rig_join(rig, &guest)->scene);
    rig_run(rig, 3 * SECOND);
    return rig;
}

static Rig *wanderers_on(LinkFaults link) {
    GuestConfig guest = guest_default_config();
    guest.link = link;
    return wanderers(rig_default_config(), guest);
}

static void finish(Rig *rig) {
    for (int32_t i = 0; i < rig->guest_count; i++) {
        const Client *client = rig->guests[i].client;
        assert_int_equal(client_state(client), CLIENT_PLAYING);
        assert_int_equal(client_stats(client)->reconnects, 0);
        assert_int_equal(client_stats(client)->malformed, 0);
    }
    assert_true(audit_detach(rig) > 0);
    rig_destroy(rig);
}

static void set_all_links(Rig *rig, LinkFaults link) {
    for (int32_t i = 0; i < rig->guest_count; i++) guest_set_link(&rig->guests[i], link);
}

static void assert_keeps_time(Figures figures) {
    assert_between(figures.late_change_percent, 0, 0.5);
    assert_between(figures.starved_frame_percent, 0, 1);
    assert_between(figures.input_margin_ms, 1, 60);
    assert_between(figures.interpolation_delay_ms, 1, 120);
}

TEST(a_bad_link_gets_just_enough_margin_and_delay) {
    Rig *rig = wanderers_on(BAD_LINK);
    Figures figures = rig_measure(rig, 40 * SECOND);
    assert_keeps_time(figures);
    assert_between(figures.snapshot_loss_percent, 3.5, 6.5);
    assert_between(figures.round_trip_ms, 85, 115);
    finish(rig);
}

TEST(a_clean_link_gets_little_of_either) {
    Rig *rig = wanderers_on(link_of(100, 0, 0));
    Figures figures = rig_measure(rig, 15 * SECOND);
    assert_between(figures.late_change_percent, 0, 0);
    assert_between(figures.starved_frame_percent, 0, 0);
    assert_between(figures.input_margin_ms, 1, 25);
    assert_between(figures.interpolation_delay_ms, 1, 60);
    finish(rig);
}

TEST(both_shrink_again_when_the_link_recovers) {
    Rig *rig = wanderers_on(link_of(100, 40, 10));
    assert_between(rig_measure(rig, 5 * SECOND).input_margin_ms, 40, 150);
    set_all_links(rig, link_of(100, 0, 0));
    rig_run(rig, 12 * SECOND);
    Figures figures = rig_measure(rig, 3 * SECOND);
    assert_between(figures.input_margin_ms, 1, 25);
    assert_between(figures.interpolation_delay_ms, 1, 60);
    finish(rig);
}

/* As Wi-Fi does when it scans: too rare to move an average, and too regular to ignore. */
TEST(spikes_that_recur_are_allowed_for) {
    Rig *rig = wanderers_on(link_of(40, 0, 0));
    for (int spike = 0; spike < 8; spike++) {
        set_all_links(rig, link_of(120, 0, 0));
        /* Only a change can come late, so each spike must hold one. */
        for (int32_t i = 0; i < rig->guest_count; i++)
            client_set_input(rig->guests[i].client, 0, (Input){.buttons = BUTTON_BACKSTEP});
        Figures during = rig_measure(rig, SECOND / 10);
        set_all_links(rig, link_of(40, 0, 0));
        Figures after = rig_measure(rig, 2 * SECOND);
        if (spike == 0) assert_true(during.late_change_percent + after.late_change_percent > 0);
        if (spike < 3) continue;
        assert_between(during.late_change_percent + after.late_change_percent, 0, 0.5);
        assert_between(during.starved_frame_percent + after.starved_frame_percent, 0, 1);
    }
    finish(rig);
}

TEST(a_display_at_any_rate_keeps_time) {
    static const Micros FRAME_LENGTHS[] = {SECOND / 60, SECOND / 75, SECOND / 144};
    for (size_t i = 0; i < sizeof FRAME_LENGTHS / sizeof *FRAME_LENGTHS; i++) {
        GuestConfig guest = guest_default_config();
        guest.link = BAD_LINK;
        guest.frame_length = FRAME_LENGTHS[i];
        Rig *rig = wanderers(rig_default_config(), guest);
        assert_keeps_time(rig_measure(rig, 15 * SECOND));
        finish(rig);
    }
}

static void assert_recovers_in_three_seconds(Rig *rig) {
    rig_run(rig, 3 * SECOND);
    Figures figures = rig_measure(rig, 5 * SECOND);
    assert_between(figures.late_change_percent, 0, 0.5);
    assert_between(figures.starved_frame_percent, 0, 1);
    assert_between(figures.input_margin_ms, 1, 100);
    assert_between(figures.interpolation_delay_ms, 1, 150);
    finish(rig);
}

TEST(it_recovers_from_an_outage) {
    Rig *rig = wanderers_on(BAD_LINK);
    set_all_links(rig, (LinkFaults){.down = true});
    assert_between(rig_measure(rig, 2 * SECOND).starved_frame_percent, 80, 100);
    set_all_links(rig, BAD_LINK);
    assert_recovers_in_three_seconds(rig);
}

TEST(it_recovers_from_a_stall_of_the_server) {
    Rig *rig = wanderers_on(BAD_LINK);
    Tick before = rig_world(rig)->tick;
    rig->host_frozen_until = rig->now + SECOND;
    rig_run(rig, SECOND);
    assert_between(tick_diff(rig_world(rig)->tick, before), 1, 8); /* the catch-up is bounded */
    assert_between(host_stats(rig->host).skipped_ticks, 50, 54);
    assert_recovers_in_three_seconds(rig);
}

TEST(it_recovers_from_a_stall_of_its_own) {
    Rig *rig = wanderers_on(BAD_LINK);
    for (int32_t i = 0; i < rig->guest_count; i++)
        rig->guests[i].frozen_until = rig->now + 2 * SECOND;
    rig_run(rig, 2 * SECOND);
    assert_recovers_in_three_seconds(rig);
}

TEST(it_recovers_from_a_step_to_250_ms) {
    Rig *rig = wanderers_on(BAD_LINK);
    set_all_links(rig, link_of(250, 20, 5));
    assert_recovers_in_three_seconds(rig);
}

TEST(it_recovers_from_a_step_down) {
    Rig *rig = wanderers_on(link_of(600, 20, 5));
    set_all_links(rig, BAD_LINK);
    assert_recovers_in_three_seconds(rig);
}

TEST(it_stays_connected_and_in_sync_on_terrible_links) {
    const LinkFaults links[] = {link_of(300, 20, 20), link_of(1000, 20, 5), link_of(1000, 50, 20)};
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        Rig *rig = wanderers_on(links[i]);
        Figures figures = rig_measure(rig, 20 * SECOND);
        assert_between(figures.fewest_snapshots_per_s, 21, 30);
        assert_between(figures.late_change_percent, 0, 3);
        finish(rig);
    }
}

TEST(it_follows_a_clock_that_drifts) {
    for (int sign = -1; sign <= 1; sign += 2) {
        GuestConfig guest = guest_default_config();
        guest.link = BAD_LINK;
        guest.clock_drift = 0.005 * sign;
        Rig *rig = wanderers(rig_default_config(), guest);
        assert_keeps_time(rig_measure(rig, 60 * SECOND));
        finish(rig);
    }
}

/* Ticks wrap at 16 bits on the wire, and at 31 and 32 bits in memory. The 8-bit counters wrap
 * during each run too. */
TEST(nothing_happens_when_the_tick_wraps) {
    static const Tick WRAPS[] = {1U << 15, 1U << 16, 1U << 31, 0};
    for (size_t i = 0; i < sizeof WRAPS / sizeof *WRAPS; i++) {
        RigConfig config = rig_default_config();
        config.host.first_tick = WRAPS[i] - 600;
        GuestConfig guest = guest_default_config();
        guest.link = BAD_LINK;
        Rig *rig = wanderers(config, guest);
        assert_true(tick_diff(rig_world(rig)->tick, WRAPS[i]) < 0);
        Figures figures = rig_measure(rig, 12 * SECOND);
        assert_true(tick_diff(rig_world(rig)->tick, WRAPS[i]) > 0);
        assert_keeps_time(figures);
        assert_between(figures.fewest_snapshots_per_s, 27, 30);
        finish(rig);
    }
}

TEST(other_tick_and_snapshot_rates_keep_time) {
    RigConfig configs[] = {rig_default_config(), rig_default_config(), rig_default_config()};
    configs[0].host.snapshot_rate = 60;
    configs[1].host.snapshot_rate = 10;
    configs[2].host.tuning = tuning_classic();
    for (size_t i = 0; i < sizeof configs / sizeof *configs; i++) {
        GuestConfig guest = guest_default_config();
        guest.link = link_of(60, 5, 0);
        Rig *rig = wanderers(configs[i], guest);
        Figures figures = rig_measure(rig, 10 * SECOND);
        assert_between(figures.snapshots_per_s - configs[i].host.snapshot_rate, -0.2, 0.2);
        assert_between(figures.late_change_percent, 0, 0.5);
        assert_between(figures.starved_frame_percent, 0, 1);
        finish(rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_link_gets_just_enough_margin_and_delay),
        cmocka_unit_test(a_clean_link_gets_little_of_either),
        cmocka_unit_test(both_shrink_again_when_the_link_recovers),
        cmocka_unit_test(spikes_that_recur_are_allowed_for),
        cmocka_unit_test(a_display_at_any_rate_keeps_time),
        cmocka_unit_test(it_recovers_from_an_outage),
        cmocka_unit_test(it_recovers_from_a_stall_of_the_server),
        cmocka_unit_test(it_recovers_from_a_stall_of_its_own),
        cmocka_unit_test(it_recovers_from_a_step_to_250_ms),
        cmocka_unit_test(it_recovers_from_a_step_down),
        cmocka_unit_test(it_stays_connected_and_in_sync_on_terrible_links),
        cmocka_unit_test(it_follows_a_clock_that_drifts),
        cmocka_unit_test(nothing_happens_when_the_tick_wraps),
        cmocka_unit_test(other_tick_and_snapshot_rates_keep_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

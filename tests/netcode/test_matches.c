/* The edges of a match: its start, the change to the next, draining and sleep. */
#include "game/modes/modes.h"
#include "host/live_match.h"
#include "maps/builtin.h"
#include "netcode/by_hand.h"
#include "netcode/stages.h"
#include "support/check.h"

static RigConfig on_the_corridor(void) {
    RigConfig config = rig_default_config();
    config.maps[0] = CORRIDOR;
    return config;
}

static Guest *join(Rig *rig) {
    GuestConfig config = guest_default_config();
    config.link = link_of(100, 0, 0);
    return rig_join(rig, &config);
}

static void run_to_phase(Rig *rig, Phase phase) {
    for (Micros limit = rig->now + 60 * SECOND; rig_board(rig)->status.phase != phase;) {
        require(rig->now < limit);
        rig_run(rig, 10 * MILLISECOND);
    }
}

TEST(the_first_steps_after_a_countdown_are_predicted) {
    RigConfig config = on_the_corridor();
    config.host.rules.countdown_s = 3;
    Rig *rig = rig_create(&config);
    Guest *guest = join(rig);
    join(rig);
    run_to_phase(rig, PHASE_COUNTDOWN);
    client_set_input(guest->client, 0, (Input){.move = MOVE_FULL});
    rig_run(rig, 2 * SECOND);
    rig_measure(rig, 2 * SECOND);
    const ClientStats *stats = client_stats(guest->client);
    assert_true(rig_world(rig)->bodies[guest_slot(guest)].vx > 0);
    assert_true(stats->checked > 50);
    assert_int_equal(stats->corrections[0], stats->checked);
    rig_destroy(rig);
}

static InputPacket walking(const World *world, uint8_t epoch) {
    return (InputPacket){.epoch = epoch,
                         .snapshot_tick = world->tick,
                         .newest_tick = world->tick + 2,
                         .count = 1,
                         .has_seat = {true},
                         .inputs = {{{.move = MOVE_FULL}}}};
}

static bool is_played(ByHand *hand, InputPacket packet) {
    by_hand_send_inputs(hand, packet);
    by_hand_idle(hand, SECOND / 10);
    bool played = rig_world(hand->rig)->bodies[hand->slot].held.move != 0;
    by_hand_idle(hand, SECOND);
    return played;
}

TEST(what_was_meant_for_an_earlier_match_or_epoch_does_nothing) {
    RigConfig config = on_the_corridor();
    Rig *rig = rig_create(&config);
    const World *world = rig_world(rig);
    ByHand hand = by_hand_join(rig, "Late");
    Tick last_match = world->tick;
    require(host_restart(rig->host, NULL, &(Error){0}));
    Message offer;
    require(by_hand_await(&hand, MESSAGE_STAGE_OFFER, &offer));

    Message ready = {.type = MESSAGE_STAGE_READY, .answer.serial = offer.offer.serial - 1};
    by_hand_send(&hand, &ready);
    by_hand_idle(&hand, SECOND / 5);
    assert_false(is_played(&hand, walking(world, 0)));

    ready.answer.serial++;
    by_hand_send(&hand, &ready);
    by_hand_idle(&hand, SECOND / 5);
    InputPacket stale = walking(world, 3);
    stale.snapshot_tick = last_match;
    assert_false(is_played(&hand, stale));

    assert_true(is_played(&hand, walking(world, 1)));
    assert_false(is_played(&hand, walking(world, 0)));
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(a_draining_host_lets_players_back_but_begins_nothing_new) {
    RigConfig config = on_the_corridor();
    config.host.rules.time_limit_s = 15;
    config.host.rules.result_s = 1;
    Rig *rig = rig_create(&config);
    Guest *guest = join(rig);
    join(rig);
    run_to_phase(rig, PHASE_PLAY);
    uint64_t matches = host_stats(rig->host).matches;
    host_drain(rig->host);
    assert_int_equal(client_failure(join(rig)->client)->reason, GOODBYE_SHUTDOWN);

    simulated_change_address(guest->link, IPV4(10, 2, 0, 1));
    assert_true(rig_run_until(rig, guest, CLIENT_RECONNECTING, 4 * SECOND));
    assert_true(rig_run_until(rig, guest, CLIENT_PLAYING, 4 * SECOND));
    assert_false(host_is_drained(rig->host));
    run_to_phase(rig, PHASE_RESULT);
    rig_run(rig, 2 * SECOND);
    assert_true(host_is_drained(rig->host));
    assert_int_equal(host_stats(rig->host).matches, matches);
    rig_destroy(rig);
}

TEST(who_left_during_an_outage_is_gone_from_the_scoreboard_after_it) {
    RigConfig config = on_the_corridor();
    Rig *rig = rig_create(&config);
    Guest *guest = join(rig), *leaver = join(rig);
    int32_t slot = guest_slot(leaver);
    rig_run(rig, SECOND);
    guest_set_link(guest, (LinkFaults){.down = true});
    guest_leave(leaver);
    assert_true(rig_run_until(rig, guest, CLIENT_RECONNECTING, 4 * SECOND));
    assert_true(guest->scene->board->players[slot].present);
    guest_set_link(guest, link_of(100, 0, 0));
    assert_true(rig_run_until(rig, guest, CLIENT_PLAYING, 10 * SECOND));
    assert_false(guest->scene->board->players[slot].present);
    rig_destroy(rig);
}

TEST(a_host_that_has_slept_wakes_to_a_fresh_match) {
    RigConfig config = on_the_corridor();
    config.host.bots = 2;
    Rig *rig = rig_create(&config);
    Guest *guest = join(rig);
    rig_run(rig, 10 * SECOND);
    int32_t ticks_left = rig_board(rig)->status.ticks_left;
    guest_leave(guest);
    rig_run(rig, 60 * SECOND);
    assert_int_equal(host_next_update(rig->host), NEVER);

    guest = join(rig);
    rig_run(rig, SECOND);
    assert_int_equal(host_stats(rig->host).skipped_ticks, 0);
    assert_true(guest->scene->board->status.ticks_left > ticks_left);
    rig_destroy(rig);
}

TEST(a_party_passes_over_a_map_that_was_loaded_for_smaller_bodies) {
    static LiveMatch live;
    HostConfig config = rig_default_config().host;
    config.rules.mode = MODE_PARTY;
    Error error;
    Stage ring, tunnel;
    require(builtin_map_load(&ring, builtin_map_find("ring"), &config.tuning, &error));
    require(stage_init(&tunnel, 3, 3, &error));
    memset(tunnel.map.cells, TILE_SOLID, 9);
    tunnel.map.cells[4] = TILE_SPAWN;
    require(live_match_init(&live, 1, 0) && live_match_begin(&live, &config, &ring, &error));
    assert_true(live_match_change_stage(&live, &tunnel, &error));
    assert_int_equal(match_world(live.match)->map.width, ring.map.width);
    live_match_free(&live);
    stage_free(&ring);
    stage_free(&tunnel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_steps_after_a_countdown_are_predicted),
        cmocka_unit_test(what_was_meant_for_an_earlier_match_or_epoch_does_nothing),
        cmocka_unit_test(a_draining_host_lets_players_back_but_begins_nothing_new),
        cmocka_unit_test(who_left_during_an_outage_is_gone_from_the_scoreboard_after_it),
        cmocka_unit_test(a_host_that_has_slept_wakes_to_a_fresh_match),
        cmocka_unit_test(a_party_passes_over_a_map_that_was_loaded_for_smaller_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

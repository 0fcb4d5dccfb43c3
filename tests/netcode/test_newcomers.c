#include "game/modes/modes.h"
#include "maps/builtin.h"
#include "netcode/rig.h"
#include "support/check.h"

enum { TICK_RATE = 60, LATER_S = 40, SEEDS = 2 };

/* The seconds of play until a person who touches nothing is rung out, or `limit_s`. A game against
 * bots runs this same host. */
static double seconds_survived(const char *map, Mode mode, uint64_t seed, int32_t limit_s) {
    RigConfig config = rig_default_config();
    config.maps[0] = map;
    config.seed = seed;
    config.host.rules.mode = mode;
    config.host.rules.countdown_s = 1;
    config.host.bots = 6;
    config.host.bot_level = seed % 2 ? BOT_HARD : BOT_EASY;
    Rig *rig = rig_create(&config);
    GuestConfig newcomer = guest_default_config();
    newcomer.kind = GUEST_IS_SCRIPTED;
    int32_t slot = guest_slot(rig_join(rig, &newcomer)), ticks = 0;
    const Scoreboard *board = rig_board(rig);
    while (ticks < limit_s * TICK_RATE && board->players[slot].falls == 0) {
        rig_run(rig, SECOND / 10);
        if (board->status.phase == PHASE_PLAY && rig_world(rig)->bodies[slot].present)
            ticks += TICK_RATE / 10;
    }
    rig_destroy(rig);
    return (double)ticks / TICK_RATE;
}

TEST(bots_do_not_ring_a_newcomer_out_in_the_first_seconds) {
    int32_t failures = 0;
    for (size_t i = 0; i < builtin_map_count(); i++) {
        const BuiltinMap *map = builtin_map_at(i);
        for (uint64_t seed = 1; seed <= SEEDS && map->in_default_rotation; seed++) {
            Mode mode = (Mode[]){MODE_BRAWL, MODE_LAST, MODE_PARTY}[(i + seed) % 3];
            double seconds = seconds_survived(map->id, mode, seed, BOTS_MERCY_S);
            if (seconds >= BOTS_MERCY_S) continue;
            print_message("%s, seed %d: out after %.1f s\n", map->id, (int)seed, seconds);
            failures++;
        }
    }
    assert_int_equal(failures, 0);
}

TEST(a_first_round_has_no_moving_floor) {
    Tuning tuning = tuning_default();
    for (uint64_t seed = 0; seed < 100; seed++) {
        Stage stage = rig_load_map("ring", &tuning);
        Tuning twisted = tuning;
        Twist twist = twist_deal(&(TwistDeck){0}, &(Rng){seed}, &stage.map, &twisted);
        assert_int_equal(TILE_RULES[TWISTS[twist].floor].carries, 0);
        stage_free(&stage);
    }
}

TEST(after_that_they_do) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++)
        assert_between(seconds_survived("ring", MODE_BRAWL, seed, LATER_S), BOTS_MERCY_S,
                       LATER_S - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_do_not_ring_a_newcomer_out_in_the_first_seconds),
        cmocka_unit_test(after_that_they_do),
        cmocka_unit_test(a_first_round_has_no_moving_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "game/wardrobe.h"
#include "sim/rng.h"
#include "support/check.h"

static Wardrobe wardrobe;
static Scoreboard board;

static Outfit worn(int32_t slot) {
    return board.players[slot].outfit;
}

static void join(int32_t slot) {
    board.players[slot] = (PlayerCard){.present = true};
    wardrobe_dress(&wardrobe, &board, slot, (Outfit){0});
}

static void start_with(int32_t players) {
    board = (Scoreboard){0};
    for (int32_t slot = 0; slot < players; slot++) join(slot);
}

static void assert_wears(int32_t slot, Outfit expected) {
    assert_memory_equal(&board.players[slot].outfit, &expected, sizeof expected);
}

TEST(without_wishes_the_first_eight_look_as_in_version_1) {
    start_with(8);
    for (int32_t slot = 0; slot < 8; slot++) assert_wears(slot, (Outfit){slot + 1, slot + 1, 0});
}

TEST(a_bot_makes_way_and_a_second_wisher_gets_a_pattern) {
    start_with(4);
    wardrobe_dress(&wardrobe, &board, 0, (Outfit){3, 9, 0});
    assert_wears(0, (Outfit){3, 9, 0});
    assert_int_equal(worn(2).color, 1);
    wardrobe_dress(&wardrobe, &board, 1, (Outfit){3, 9, 0});
    assert_wears(0, (Outfit){3, 9, 0});
    assert_wears(1, (Outfit){3, 9, 1});
}

TEST(no_two_ever_look_the_same) {
    start_with(MATCH_SLOTS);
    Rng rng = {15};
    for (int32_t step = 0; step < 600; step++) {
        int32_t slot = step < MATCH_SLOTS ? step : rng_between(&rng, 0, MATCH_SLOTS - 1);
        Outfit wish = {2, 2, 0};
        if (step >= MATCH_SLOTS)
            wish =
                (Outfit){rng_between(&rng, 0, OUTFIT_COLORS), rng_between(&rng, 0, OUTFIT_HATS), 0};
        if (rng_one_in(&rng, 4)) join(slot);
        wardrobe_dress(&wardrobe, &board, slot, wish);
        bool seen[OUTFIT_COLORS][OUTFIT_HATS][OUTFIT_PATTERNS] = {0};
        for (int32_t other = 0; other < MATCH_SLOTS; other++) {
            Outfit it = worn(other);
            require(it.color > 0 && it.hat > 0 && !seen[it.color - 1][it.hat - 1][it.pattern]);
            seen[it.color - 1][it.hat - 1][it.pattern] = true;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_wishes_the_first_eight_look_as_in_version_1),
        cmocka_unit_test(a_bot_makes_way_and_a_second_wisher_gets_a_pattern),
        cmocka_unit_test(no_two_ever_look_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

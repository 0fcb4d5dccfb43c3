/* The targets for how a fight feels. bench_feel gives the same figures from longer runs. */
#include "netcode/fight.h"
#include "netcode/rivals.h"
#include "support/check.h"

TEST(corrections_stay_small_on_an_ordinary_link) {
    FightResult fight = fight_measure(
        &(FightSetup){.round_trip_ms = 60, .jitter_ms = 10, .loss_percent = 1}, 1, 60 * SECOND);
    assert_between(fight.figures.contact_percent, 35, 100);
    assert_between(fight.figures.correction_px_per_s, 1, 5);
    assert_between(fight.aim_mean_px, 0.1, 2);

    double explained = 0;
    for (Surprise cause = 0; cause < SURPRISE_NEWCOMER; cause++)
        explained += fight.surprise_px_per_s[cause];
    assert_between(explained / fight.figures.correction_px_per_s, 0.9, 1.01);
}

TEST(holding_inputs_back_leaves_them_in_time) {
    static const Rival RIVALS[] = {{60, true}, {60, false}};
    Rivalry rivalry = rivals_fight(RIVALS, 1, 10 * SECOND);
    assert_between(rivalry.figures[0].late_change_percent, 0, 0);
    assert_true(rivalry.figures[0].input_margin_ms < rivalry.figures[1].input_margin_ms - 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corrections_stay_small_on_an_ordinary_link),
        cmocka_unit_test(holding_inputs_back_leaves_them_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

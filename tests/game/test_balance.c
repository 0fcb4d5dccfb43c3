/* The default tuning and the built-in maps, judged by seeded bot matches. bench_bots plays the same
 * matches in larger numbers. */
#include "game/contest.h"
#include "game/terrain.h"
#include "support/check.h"

static Stage load(size_t index) {
    Tuning tuning = tuning_default();
    return contest_stage(builtin_map_at(index)->id, &tuning);
}

/* To keep the suite quick, a match without rounds lasts one minute here. */
static Contest shortened(Contest contest) {
    if (!mode_rules(contest.rules.mode)->has_rounds) contest.rules.time_limit_s = 60;
    return contest;
}

TEST(each_level_beats_the_one_below_seven_times_in_ten) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        for (Contestant level = CONTESTANT_NORMAL; level <= CONTESTANT_HARD; level++) {
            Tally tally = contest_tour(shortened(contest_between(mode, level, level - 1, 1)));
            assert_between(tally.wins[0], 0.7 * tally.matches, tally.matches);
        }
    }
}

TEST(standing_still_or_only_dashing_loses_to_mixed_play) {
    for (Idea idea = IDEA_STILL; idea <= IDEA_RUSHER; idea++) {
        Tally tally =
            contest_tour(contest_between(MODE_DUEL, CONTESTANT_NORMAL, contestant_with(idea), 3));
        assert_between(tally.wins[0], 0.8 * tally.matches, tally.matches);
    }
}

static Tally brawl_against(Idea idea, const char *map) {
    Contest contest =
        contest_between(MODE_BRAWL, CONTESTANT_NORMAL, contestant_with(idea), map ? 5 : 1);
    contest.map = map;
    return contest_tour(shortened(contest));
}

static void assert_has_an_answer(Idea idea, const char *map, const Tally *still) {
    Tally tally = brawl_against(idea, map);
    double share = (double)tally.falls[1] / tally.play_ticks / still->falls[1] * still->play_ticks;
    if (share < 0.5 || 5 * tally.wins[1] > tally.matches)
        fail_msg("the %s falls %.2f times as often as one who stands still, and wins %d of %d",
                 idea_name(idea), share, tally.wins[1], tally.matches);
}

TEST(no_one_idea_halves_a_players_falls_or_wins_over_a_fifth_of_matches) {
    Tally still = brawl_against(IDEA_STILL, NULL);
    assert_between(still.falls[1], 8 * still.matches, INT32_MAX);
    for (Idea idea = IDEA_STILL + 1; idea < IDEA_COUNT; idea++)
        assert_has_an_answer(idea, NULL, &still);
    still = brawl_against(IDEA_STILL, "corners");
    assert_has_an_answer(IDEA_CAMPER, "corners", &still);
}

TEST(matches_end_and_have_ring_outs_that_are_earned) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        Contest contest = contest_between(mode, CONTESTANT_NORMAL, CONTESTANT_NORMAL, 1);
        Tally tally = contest_tour(shortened(contest_of(contest, 4, false)));
        assert_int_equal(tally.matches_without_ring_out, 0);
        assert_between(tally.unaided_falls, 0, tally.ring_outs / 20.0);
        assert_int_equal(tally.draws + tally.wins_short_of_limit, 0);
        assert_between(tally.longest_sudden_death_ticks, 0, 30 * tuning_default().tick_rate);
        assert_between(tally.longest_ticks, 1, 5 * 60 * tuning_default().tick_rate);
    }
}

/* A point is a second of holding it alone, so a quarter of the match at the least is such time. */
TEST(duellists_do_not_leap_into_each_other_over_the_grinders_pit) {
    Contest contest = contest_between(MODE_DUEL, CONTESTANT_NORMAL, CONTESTANT_NORMAL, 15);
    contest.map = "grinder";
    Tally tally = contest_tour(contest);
    assert_between(tally.unaided_falls, 0, tally.ring_outs / 10.0);
}

TEST(four_equal_bots_do_not_just_contest_the_hill) {
    Tuning tuning = tuning_default();
    Stage stage = contest_stage("hill", &tuning);
    MatchRules rules = {.mode = MODE_HILL, .time_limit_s = 120, .score_limit = 120};
    Rig *rig = rig_create(1, &rules, &stage.map, &tuning);
    bots_fill(rig->bots, rig->match, 4, BOT_NORMAL);
    assert_true(rig_run_to(rig, PHASE_RESULT));
    int32_t points = 0;
    for (int32_t slot = 0; slot < 4; slot++) points += rig->board->players[slot].score;
    assert_between(points, rules.time_limit_s / 4.0, rules.time_limit_s);
    rig_destroy(rig);
    stage_free(&stage);
}

/* Within three standard deviations of an even split. */
static void assert_even(int32_t a, int32_t b) {
    assert_between(a + b, 100, INT32_MAX);
    assert_between((a - b) * (a - b), 0, 9 * (a + b));
}

TEST(no_slot_or_side_wins_more_than_chance_allows) {
    Contest duel = contest_between(MODE_DUEL, CONTESTANT_NORMAL, CONTESTANT_NORMAL, 20);
    duel.rules.score_limit = 1;
    Tally tally = contest_tour(duel);
    assert_even(tally.wins[0], tally.wins[1]);
    assert_even(tally.wins_from_left, tally.wins_from_right);

    Contest brawl =
        contest_of(contest_between(MODE_BRAWL, CONTESTANT_NORMAL, CONTESTANT_NORMAL, 13), 4, true);
    brawl.rules.score_limit = 1;
    tally = contest_tour(brawl);
    assert_even(tally.team_wins[TEAM_RED], tally.team_wins[TEAM_BLUE]);
}

TEST(a_hard_bot_alone_never_falls) {
    Tuning usual = tuning_default(), classic = tuning_classic();
    for (size_t i = 0; i < builtin_map_count(); i++) {
        Stage stage = load(i);
        assert_int_equal(contest_falls_alone(&stage, &usual, 2), 0);
        assert_int_equal(contest_falls_alone(&stage, &classic, 2), 0);
        stage_free(&stage);
    }
}

TEST(every_built_in_map_is_its_own_mirror_image) {
    for (size_t i = 0; i < builtin_map_count(); i++) {
        Stage stage = load(i);
        const TileMap *map = &stage.map;
        for (int32_t row = 0; row < map->height; row++) {
            for (int32_t column = 0; column < map->width / 2; column++) {
                Tile left = tilemap_at(map, column, row);
                assert_int_equal(tilemap_at(map, map->width - 1 - column, row),
                                 left == TILE_RED_SPAWN ? TILE_BLUE_SPAWN : tile_mirrored(left));
            }
        }
        stage_free(&stage);
    }
}

static bool has_a_mirror_image_among_opponents(const Rig *rig, int32_t slot) {
    const World *world = rig->world;
    const Body *body = &world->bodies[slot];
    for (int32_t other = 0; other < match_slot_end(rig->match); other++) {
        const Body *image = &world->bodies[other];
        if (rig->board->players[other].team != rig->board->players[slot].team &&
            centre_of(world, image) + centre_of(world, body) == 2 * middle_of_stage(world) &&
            image->y == body->y && image->faces_left != body->faces_left)
            return true;
    }
    return false;
}

/* The maps and the rules of motion are mirrored too, so then no side has an edge on any map. */
TEST(equal_teams_start_as_mirror_images_on_every_map) {
    Tuning tuning = tuning_default();
    for (size_t i = 0; i < builtin_map_count(); i++) {
        Stage stage = load(i);
        Rig *rig = rig_create(1, &(MatchRules){.teams = true}, &stage.map, &tuning);
        for (int32_t count = 2; count <= 16; count += 2) {
            while (match_slot_end(rig->match) < count) match_join(rig->match, "P", false, false);
            require(match_begin(rig->match, mode_rules(MODE_BRAWL), &(MatchRules){.teams = true},
                                &stage.map, &tuning));
            for (int32_t slot = 0; slot < count; slot++)
                if (!has_a_mirror_image_among_opponents(rig, slot))
                    fail_msg("%s, with %d players", stage.name, count);
        }
        rig_destroy(rig);
        stage_free(&stage);
    }
}

TEST(the_plaza_is_lively_with_16_players_and_with_64) {
    for (int32_t count = 16; count <= 64; count *= 4) {
        Contest contest = contest_of(
            contest_between(MODE_BRAWL, CONTESTANT_NORMAL, CONTESTANT_NORMAL, 1), count, false);
        contest.map = "plaza";
        Tally tally = contest_tour(shortened(contest));
        assert_between(tally.ring_outs, 2 * count, INT32_MAX);
        assert_between(tally.unaided_falls, 0, tally.ring_outs / 10.0);
    }
}

TEST(the_colosseum_starts_a_full_match_apart_and_on_its_feet) {
    Tuning tuning = tuning_default();
    Stage stage = contest_stage("colosseum", &tuning);
    Rig *rig = rig_create(1, &(MatchRules){.mode = MODE_LAST}, &stage.map, &tuning);
    bots_fill(rig->bots, rig->match, MATCH_MAX_PLAYERS, BOT_NORMAL);
    assert_true(rig_run_to(rig, PHASE_PLAY));
    for (int32_t slot = 0; slot < MATCH_MAX_PLAYERS; slot++) {
        assert_true(rig->world->bodies[slot].grounded);
        assert_false(match_report(rig->match)->bodies[slot].touching);
    }
    rig_destroy(rig);
    stage_free(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_level_beats_the_one_below_seven_times_in_ten),
        cmocka_unit_test(standing_still_or_only_dashing_loses_to_mixed_play),
        cmocka_unit_test(no_one_idea_halves_a_players_falls_or_wins_over_a_fifth_of_matches),
        cmocka_unit_test(matches_end_and_have_ring_outs_that_are_earned),
        cmocka_unit_test(duellists_do_not_leap_into_each_other_over_the_grinders_pit),
        cmocka_unit_test(four_equal_bots_do_not_just_contest_the_hill),
        cmocka_unit_test(no_slot_or_side_wins_more_than_chance_allows),
        cmocka_unit_test(a_hard_bot_alone_never_falls),
        cmocka_unit_test(every_built_in_map_is_its_own_mirror_image),
        cmocka_unit_test(equal_teams_start_as_mirror_images_on_every_map),
        cmocka_unit_test(the_plaza_is_lively_with_16_players_and_with_64),
        cmocka_unit_test(the_colosseum_starts_a_full_match_apart_and_on_its_feet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

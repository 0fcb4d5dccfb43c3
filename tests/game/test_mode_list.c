/* What every row of the list of modes must have, in the code and in the manuals. */
#include "base/os/file.h"
#include "game/contest.h"
#include "maps/stage.h"
#include "support/check.h"

#include <stdio.h>

enum { LONGEST_PAGE = 1 << 20, LINE_SIZE = 512 };

#define VERSIONS(id, name, since, stand_in) {since, MODE_##stand_in},
static const struct {
    int32_t since;
    Mode stand_in;
} ROWS[MODE_COUNT] = {MODE_LIST(VERSIONS)};

static void assert_page_has(const char *page, const char *text) {
    char path[4096];
    snprintf(path, sizeof path, "%s/../%s", TESTS_DIR, page);
    Error error;
    char *whole = file_read_text(path, LONGEST_PAGE, &error);
    require(whole);
    bool found = strstr(whole, text) != NULL;
    free(whole);
    if (!found) fail_msg("%s must contain: %s", page, text);
}

/* All the names, with `separator` between them. */
static void assert_page_lists(const char *page, const char *before, const char *separator,
                              const char *after) {
    char line[LINE_SIZE] = "";
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        size_t length = strlen(line);
        snprintf(line + length, sizeof line - length, "%s%s%s", mode == 0 ? before : separator,
                 mode_name(mode), mode + 1 == MODE_COUNT ? after : "");
    }
    assert_page_has(page, line);
}

TEST(each_mode_has_its_own_words_and_limits) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        const ModeRules *rules = mode_rules(mode);
        const char *name = mode_name(mode);
        if (!rules->title || !rules->title[0]) fail_msg("%s has no title", name);
        if (!rules->goal || !rules->goal[0]) fail_msg("%s has no goal", name);
        if (!rules->judge) fail_msg("%s has no judge", name);
        if (rules->time_limit_s <= 0) fail_msg("%s has no time limit", name);
        if (rules->has_rounds && rules->score_limit <= 0 && rules->round_count <= 0)
            fail_msg("%s has no score limit and no count of rounds", name);
        if (rules->has_rounds && rules->round_points <= 0) fail_msg("%s has no round points", name);
        for (Mode other = 0; other < mode; other++) {
            assert_string_not_equal(name, mode_name(other));
            assert_string_not_equal(rules->title, mode_rules(other)->title);
        }
    }
}

TEST(each_mode_has_a_stand_in_from_version_1) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        assert_int_equal(ROWS[ROWS[mode].stand_in].since, 1);
        assert_between(ROWS[mode].since, mode == 0 ? 1 : ROWS[mode - 1].since, INT32_MAX);
        if (ROWS[mode].since == 1) assert_int_equal(ROWS[mode].stand_in, mode);
    }
}

TEST(the_manuals_describe_each_mode) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        const ModeRules *rules = mode_rules(mode);
        char line[LINE_SIZE], score[32] = "none";
        if (rules->score_limit > 0)
            snprintf(score, sizeof score, "%d %s", (int)rules->score_limit,
                     rules->has_rounds ? "rounds" : "points");
        snprintf(line, sizeof line, "| `%s` | %s | %d s%s | %s | %s |", mode_name(mode),
                 rules->title, (int)rules->time_limit_s, rules->has_rounds ? " a round" : "", score,
                 rules->has_teams ? "yes" : "no");
        assert_page_has("docs/modes.md", line);
        snprintf(line, sizeof line, "### %s\n", mode_name(mode));
        assert_page_has("docs/modes.md", line);
    }
    assert_page_lists("docs/protocol.md", "| mode | ", ", ", " |");
    assert_page_lists("scripts/packaging/ringout.6", "\\fB", "\\fR|\\fB", "\\fR\n");
}

TEST(bots_play_each_mode_to_a_result) {
    Tuning tuning = tuning_default();
    Stage stage = contest_stage("ring", &tuning);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        MatchRules rules = {.mode = mode, .teams = true, .time_limit_s = 10};
        Rig *rig = rig_create(mode, &rules, &stage.map, &tuning);
        bots_fill(rig->bots, rig->match, 4, BOT_NORMAL);
        assert_true(rig_run_to(rig, PHASE_RESULT));
        rig_destroy(rig);
    }
    stage_free(&stage);
}

TEST(an_unknown_mode_can_be_shown_but_not_played) {
    assert_string_equal(mode_rules(MODE_COUNT)->title, "Match");
    Tuning tuning = tuning_default();
    Stage stage = contest_stage("ring", &tuning);
    Rig *rig = rig_create(1, &(MatchRules){.mode = MODE_HILL}, &stage.map, &tuning);
    MatchRules rules = {.mode = MODE_COUNT};
    assert_false(match_begin(rig->match, mode_rules(rules.mode), &rules, &stage.map, &tuning));
    assert_ptr_equal(match_mode(rig->match), mode_rules(MODE_HILL));
    rig_destroy(rig);
    stage_free(&stage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_has_its_own_words_and_limits),
        cmocka_unit_test(each_mode_has_a_stand_in_from_version_1),
        cmocka_unit_test(the_manuals_describe_each_mode),
        cmocka_unit_test(bots_play_each_mode_to_a_result),
        cmocka_unit_test(an_unknown_mode_can_be_shown_but_not_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

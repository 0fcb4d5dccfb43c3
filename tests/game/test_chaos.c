/* Random maps, tunings and comings and goings: what holds in every match. */
#include "game/rig.h"
#include "maps/stage.h"
#include "sim/rng.h"
#include "support/check.h"

enum { RUNS = 100, TICKS = 1200, SLOTS_USED = 10 };

static Tuning random_tuning(Rng *rng) {
    Tuning tuning = rng_one_in(rng, 4) ? tuning_classic() : tuning_default();
    for (int32_t changes = rng_between(rng, 0, 6); changes > 0; changes--) {
        const TuningField *field = &TUNING_FIELDS[rng_between(rng, 0, TUNING_FIELD_COUNT - 1)];
        int32_t choices[] = {field->min, field->max, rng_between(rng, field->min, field->max)};
        assert_true(tuning_set(&tuning, field, choices[rng_between(rng, 0, 2)]));
    }
    return tuning;
}

static Stage random_stage(Rng *rng, const Tuning *tuning) {
    for (;;) {
        Stage stage;
        Error error;
        require(stage_init(&stage, rng_between(rng, 1, 40), rng_between(rng, 1, 20), &error));
        stage.map.walls = rng_one_in(rng, 3);
        int32_t cells = stage.map.width * stage.map.height;
        for (int32_t strokes = rng_between(rng, 1, 16); strokes > 0; strokes--) {
            uint8_t tile = (uint8_t)rng_between(rng, TILE_SOLID, TILE_COUNT - 1);
            int32_t at = rng_between(rng, 0, cells - 1);
            int32_t length =
                int_min(rng_between(rng, 1, tile_is_terrain(tile) ? 12 : 2), cells - at);
            memset(stage.map.cells + at, tile, (size_t)length);
        }
        if (stage_prepare(&stage, tuning, &error)) return stage;
        stage_free(&stage);
    }
}

static MatchRules random_rules(Rng *rng) {
    return (MatchRules){
        .mode = (Mode)rng_between(rng, 0, MODE_COUNT - 1),
        .teams = rng_one_in(rng, 2),
        .time_limit_s = rng_between(rng, 1, 8),
        .score_limit = rng_between(rng, 0, 2),
        .warmup_s = rng_between(rng, 0, 1),
        .countdown_s = rng_between(rng, 0, 1),
        .result_s = rng_between(rng, 0, 1),
        .idle_s = rng_between(rng, 0, 5),
    };
}

static void meddle(Rig *rig, Rng *rng) {
    int32_t slot = rng_between(rng, 0, SLOTS_USED - 1);
    bool yes = rng_one_in(rng, 3);
    switch (rng_between(rng, 0, 7)) {
    case 0: match_join(rig->match, "Person", false, yes); break;
    case 1: match_leave(rig->match, slot); break;
    case 2: match_set_away(rig->match, slot, yes); break;
    case 3: match_set_spectating(rig->match, slot, yes); break;
    case 4: match_choose_team(rig->match, slot, yes ? TEAM_RED : TEAM_BLUE); break;
    case 5: match_set_paused(rig->match, yes && rng_one_in(rng, 3)); break;
    case 6: rig->held[slot].move = (int8_t)rng_between(rng, -MOVE_FULL, MOVE_FULL); break;
    default: bots_fill(rig->bots, rig->match, slot, (BotLevel)(slot % BOT_LEVEL_COUNT));
    }
}

static void check_roster(const Rig *rig) {
    const MatchStatus *status = rig->status;
    int32_t bodies = 0, members[TEAM_COUNT] = {0};
    for (int32_t slot = 0; slot < 4 * SLOTS_USED; slot++) {
        const PlayerCard *card = &rig->board->players[slot];
        bool contends = card->present && card->role != ROLE_SPECTATOR;
        require((card->team != TEAM_NONE) == (contends && status->teams));
        require(!card->present || slot < match_slot_end(rig->match));
        require(card->present || card->score == 0);
        members[card->team]++;
        if (!rig->world->bodies[slot].present) continue;
        require(card->present && card->role == ROLE_PLAYING);
        bodies++;
    }
    bool is_lining_up = status->phase == PHASE_WARMUP || status->phase == PHASE_COUNTDOWN;
    require(!is_lining_up || status->sudden_death ||
            int_abs(members[TEAM_RED] - members[TEAM_BLUE]) <= 1);
    require(status->mode != MODE_DUEL || status->phase == PHASE_WARMUP || bodies <= 2);
    require(status->winner.slot == NO_SLOT || rig->board->players[status->winner.slot].present);
    require(status->ticks_left >= 0);
}

/* Left alone, any match that has begun comes to its result. None here has over 12 rounds. */
static void check_that_it_ends(Rig *rig, const MatchRules *rules) {
    int32_t round_s = rules->countdown_s + rules->time_limit_s + 3;
    match_set_paused(rig->match, false);
    for (int32_t ticks = 12 * round_s * rig->world->tuning.tick_rate;
         rig->status->phase != PHASE_WARMUP && rig->status->phase != PHASE_RESULT; ticks--) {
        require(ticks > 0);
        rig_step(rig);
        check_roster(rig);
    }
}

static uint64_t seed;

static int32_t run(void) {
    Rng rng = {seed};
    Tuning tuning = random_tuning(&rng);
    Stage stage = random_stage(&rng, &tuning);
    MatchRules rules = random_rules(&rng);
    Rig *rig = rig_create(seed, &rules, &stage.map, &tuning);
    bots_fill(rig->bots, rig->match, 4, BOT_HARD);
    int32_t matches = 0;
    for (int32_t tick = 0; tick < TICKS; tick++) {
        if (rng_one_in(&rng, 20)) meddle(rig, &rng);
        rig_step(rig);
        check_roster(rig);
        if (!match_is_over(rig->match)) continue;
        matches++;
        rules = random_rules(&rng);
        require(match_begin(rig->match, mode_rules(rules.mode), &rules, &stage.map, &tuning));
        require(bots_begin(rig->bots, rig->match));
    }
    check_that_it_ends(rig, &rules);
    rig_destroy(rig);
    stage_free(&stage);
    return matches;
}

TEST(the_roster_stays_sound_whatever_happens) {
    int32_t matches = 0;
    for (seed = 1; seed <= RUNS; seed++) matches += run();
    assert_between(matches, RUNS, INT32_MAX);
}

static int name_failing_seed(void **state) {
    (void)state;
    if (seed <= RUNS) print_error("the seed was %d\n", (int)seed);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_roster_stays_sound_whatever_happens),
    };
    return cmocka_run_group_tests(tests, NULL, name_failing_seed);
}

/* Set TEST_PICTURES to a folder to see each situation. */
#include "reading.h"
#include "sim/rng.h"
#include "situations.h"
#include "view/hud/chat.h"

#include <math.h>
#include <stdio.h>

static bool is_inside(Rect inner, Rect outer) {
    return rect_holds(outer, (Point){inner.x, inner.y}) &&
           rect_holds(outer, (Point){inner.x + inner.w, inner.y + inner.h});
}

static int32_t fault(const char *picture, const char *text, const char *what, const char *other) {
    print_error("%s: \"%s\" %s%s\n", picture, text, what, other);
    return 1;
}

static int32_t count_faults(const Booth *booth, const Reading *reading, const char *picture) {
    Rect canvas = painter_canvas(booth->easel.painter);
    if (booth->options.replay) canvas.h -= HUD_REPLAY_BAR_HEIGHT;
    int32_t faults = 0;
    for (const Phrase *it = reading->phrases; it < reading->phrases + reading->count; it++) {
        if (!is_inside(it->place, canvas)) faults += fault(picture, it->text, "is off screen", "");
        if (it->cut && !situation_has_long_name(it->text))
            faults += fault(picture, it->text, "is cut short", "");
        if (booth->options.chat_open &&
            rect_overlaps(it->place, hud_chat_field(booth->easel.painter)))
            faults += fault(picture, it->text, "is under the chat's field", "");
        for (const Phrase *other = reading->phrases; other < it; other++)
            if (rect_overlaps(it->place, other->place))
                faults += fault(picture, it->text, "overlaps ", other->text);
    }
    return faults;
}

static void check_every_situation(int width, int height) {
    Booth *booth = booth_open(width, height);
    int32_t faults = 0;
    for (size_t i = 0; i < SITUATION_COUNT; i++) {
        char picture[64];
        snprintf(picture, sizeof picture, "hud-%d-%s", width, SITUATIONS[i].name);
        SITUATIONS[i].set_up(booth);
        booth_wait(booth, 0.45F);
        const Reading *reading = read_hud(booth);
        easel_save(&booth->easel, picture);
        assert_true(reading->count >= 4);
        faults += count_faults(booth, reading, picture);
    }
    booth_close(booth);
    assert_int_equal(faults, 0);
}

TEST(all_words_can_be_read_in_a_small_window) {
    check_every_situation(800, 600);
}

TEST(all_words_can_be_read_in_a_large_window) {
    check_every_situation(2560, 1440);
}

static int32_t odd_number(Rng *rng) {
    static const int32_t EDGES[] = {INT32_MIN, -1000000, MATCH_SLOTS, WORLD_MAX_BODIES, INT32_MAX};
    return rng_one_in(rng, 3) ? EDGES[rng_between(rng, 0, 4)] : rng_between(rng, -1, 5);
}

static float odd_float(Rng *rng) {
    const float edges[] = {NAN, INFINITY, -INFINITY, 1e38F, -1, 0.5F};
    return edges[rng_between(rng, 0, 5)];
}

/* With no terminator, and mostly not UTF-8. */
static void scramble_text(Rng *rng, char *text, size_t size) {
    static const char BYTES[] = "%sn\n \xE3\x81\xFF\xC0W";
    for (size_t i = 0; i < size; i++) text[i] = BYTES[rng_between(rng, 0, sizeof BYTES - 2)];
}

static void scramble_status(Rng *rng, MatchStatus *status) {
    status->mode = (Mode)odd_number(rng);
    status->phase = (Phase)odd_number(rng);
    status->teams = rng_one_in(rng, 2);
    status->paused = rng_one_in(rng, 8);
    status->winner = (Side){odd_number(rng), (Team)odd_number(rng)};
    status->hill_holder = (Side){odd_number(rng), (Team)odd_number(rng)};
    int32_t *numbers[] = {&status->ticks_left,
                          &status->round,
                          &status->score_to_win,
                          &status->ballot_size,
                          &status->team_scores[TEAM_RED],
                          &status->team_scores[TEAM_BLUE]};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) *numbers[i] = odd_number(rng);
    scramble_text(rng, status->ballot[rng_between(rng, 0, 3)], BALLOT_NAME_SIZE);
}

static void scramble_player(Rng *rng, Booth *booth, int32_t slot) {
    PlayerCard *card = &booth->board.players[slot];
    card->present = !rng_one_in(rng, 3);
    card->role = (Role)odd_number(rng);
    card->team = (Team)odd_number(rng);
    int32_t *numbers[] = {&card->score, &card->ring_outs, &card->falls, &card->queue_place,
                          &card->vote};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) *numbers[i] = odd_number(rng);
    scramble_text(rng, card->name, sizeof card->name);
    Figure *figure = &booth->scene.figures[slot];
    *figure = (Figure){.visible = true};
    figure->cooldown = odd_float(rng);
    figure->x = figure->y = odd_float(rng);
    figure->vy = odd_float(rng);
}

static void scramble_options(Rng *rng, Booth *booth) {
    HudOptions *options = &booth->options;
    options->show_scoreboard = rng_one_in(rng, 4);
    options->show_net_graph = options->show_hints = options->spectating = rng_one_in(rng, 2);
    options->scoreboard_page = odd_number(rng);
    options->follow_slot = odd_number(rng);
    if (rng_one_in(rng, 100)) options->keys = (HudKeys){0};
    booth->stats.round_trip = (Micros)rng_next(rng);
    booth->stats.snapshots = booth->stats.corrected = rng_next(rng);
    booth->stats.snapshots_lost = booth->stats.bytes_down = rng_next(rng);
    booth->stats.last_correction_px = odd_float(rng);
}

/* Most of its worth is under the sanitizers. */
BOOTH_TEST(any_values_are_safe_and_leave_no_trace) {
    booth_start(booth, MODE_BRAWL, 4);
    read_hud(booth);
    Rect canvas = painter_canvas(booth->easel.painter);
    uint64_t clean = easel_hash(&booth->easel, canvas);
    Rng rng = {1};
    for (int32_t frame = 0; frame < 400; frame++) {
        scramble_status(&rng, &booth->board.status);
        scramble_player(&rng, booth, rng_between(&rng, 0, 5));
        scramble_options(&rng, booth);
        scramble_text(&rng, booth->stage.name, sizeof booth->stage.name);
        booth->tuning.tick_rate = booth->tuning.tile_size = odd_number(&rng);
        booth->scene.own_slots[rng_between(&rng, 0, MAX_SEATS - 1)] = odd_number(&rng);
        Cue cue = {.kind = (CueKind)rng_between(&rng, CUE_SPAWN, CUE_COUNT)};
        cue.body = odd_number(&rng);
        cue.other = odd_number(&rng);
        scramble_text(&rng, cue.text, sizeof cue.text);
        hud_cue(booth->hud, &booth->scene, &cue);
        hud_update(booth->hud, &booth->scene, &booth->options, odd_number(&rng) * SECOND / 10);
        read_hud(booth);
        assert_between(hud_vote_at(booth->hud, rect_middle(canvas)), NO_VOTE,
                       BALLOT_MAX_CHOICES - 1);
    }
    Hud *used = booth->hud;
    booth->hud = NULL;
    booth_start(booth, MODE_BRAWL, 4);
    hud_destroy(booth->hud);
    booth->hud = used;
    hud_reset(used);
    read_hud(booth);
    assert_true(easel_hash(&booth->easel, canvas) == clean);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_words_can_be_read_in_a_small_window),
        cmocka_unit_test(all_words_can_be_read_in_a_large_window),
        cmocka_unit_test(any_values_are_safe_and_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, open_small_booth, close_booth);
}

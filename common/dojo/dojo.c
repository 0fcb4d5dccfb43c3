#include "dojo/dojo.h"

#include <string.h>

enum { FLOOR_MARGIN = 4 };
/* In the first bout of a lesson, the partner waits this much longer for a pupil who stands. */
enum { READING_TICKS = 200 };
enum {
    FIRST_BRIEFING_TICKS = 75,
    LATER_BRIEFING_TICKS = 20,
    VERDICT_TICKS = 70,
    PRAISE_TICKS = 140
};

/* A ring on a foot that narrows, with the lesson's wall on it. */
static void build_stage(Dojo *dojo, int32_t wall_column) {
    memset(dojo->cells, TILE_EMPTY, sizeof dojo->cells);
    for (int32_t row = DOJO_FLOOR_ROW - (wall_column ? LESSON_WALL_ROWS : 0); row < DOJO_ROWS;
         row++) {
        int32_t margin = FLOOR_MARGIN + int_max(row - DOJO_FLOOR_ROW, 0);
        for (int32_t column = row < DOJO_FLOOR_ROW ? wall_column : margin;
             column < DOJO_COLUMNS - margin; column++)
            dojo->cells[row * DOJO_COLUMNS + column] = TILE_SOLID;
    }
}

static void enter(Dojo *dojo, DojoPhase phase, int32_t ticks) {
    dojo->phase = phase;
    dojo->phase_ticks = ticks;
    dojo->bout.world.flow = phase == DOJO_BRIEFING ? FLOW_HELD : FLOW_RUNNING;
}

static void line_up(Dojo *dojo, int32_t briefing_ticks) {
    const Lesson *lesson = &LESSONS[dojo->lesson];
    World *world = &dojo->bout.world;
    Tick tick = world->tick;
    uint8_t life = (uint8_t)(world->bodies[PUPIL].life + 1);
    Tuning tuning = tuning_default();
    build_stage(dojo, lesson->wall_column);
    memset(&dojo->bout, 0, sizeof dojo->bout);
    world_init(world, &(TileMap){.cells = dojo->cells, .width = DOJO_COLUMNS, .height = DOJO_ROWS},
               &tuning);
    world->tick = tick;
    for (int32_t index = 0; index < BOUT_BODIES; index++) {
        int32_t rows_up = index == PARTNER && lesson->wall_column ? LESSON_WALL_ROWS : 0;
        Body *body = &world->bodies[index];
        *body = world_body_at_tile(world, lesson->columns[index], DOJO_FLOOR_ROW - 1 - rows_up);
        body->faces_left = index == PARTNER;
        body->life = life;
        dojo->bout.report.bodies[index].moved_by = NO_BODY;
    }
    if (lesson->keeps_hits) world->bodies[PARTNER].dashes_taken = (uint8_t)dojo->passes;
    enter(dojo, DOJO_BRIEFING, briefing_ticks);
}

static void begin_lesson(Dojo *dojo, LessonId lesson) {
    dojo->lesson = lesson;
    dojo->passes = 0;
    dojo->verdict = VERDICT_OPEN;
    line_up(dojo, FIRST_BRIEFING_TICKS);
    dojo->bout.ticks = -READING_TICKS;
}

void dojo_start(Dojo *dojo, LessonId lesson) {
    memset(dojo, 0, sizeof *dojo);
    begin_lesson(dojo, lesson);
}

void dojo_set_input(Dojo *dojo, Input input) {
    dojo->presses |= input.buttons & ~(unsigned)dojo->input.buttons;
    dojo->input = input;
}

/* While the world holds still, a button may have come up and gone down again with no tick between.
 * The body is told of the release, so that it sees the press. */
static Input take_input(Dojo *dojo) {
    Input input = {dojo->input.move, (uint8_t)(dojo->input.buttons | dojo->presses)};
    dojo->bout.world.bodies[PUPIL].held.buttons &= (uint8_t)~dojo->presses;
    dojo->presses = 0;
    return input;
}

static void observe(Dojo *dojo) {
    Bout *bout = &dojo->bout;
    const Body *pupil = &bout->world.bodies[PUPIL], *partner = &bout->world.bodies[PARTNER];
    PushRow row = bout->report.bodies[PUPIL].row;
    bout->ticks += dojo->phase == DOJO_BOUT;
    bout->partner_has_dashed |= partner->action == ACTION_WINDUP;
    bout->dashes_met |= row == ROW_D1;
    bout->backstepped |= pupil->action == ACTION_BACKSTEP;
    bout->hit_in_the_air |= partner->carried_speed != 0 && body_is_air_dashing(pupil);
    if (pupil->carried_speed != 0) bout->leaned = row == ROW_D2;
    for (int32_t index = 0; index < BOUT_BODIES; index++) {
        Body *body = &bout->world.bodies[index];
        bout->was_hit[index] |= body->carried_speed != 0;
        if (bout->is_out[index] || !bout->report.bodies[index].off_stage) continue;
        bout->is_out[index] = body->rung_out = true;
        dojo->rung_out |= 1U << index;
    }
}

static void judge(Dojo *dojo) {
    const Lesson *lesson = &LESSONS[dojo->lesson];
    const World *world = &dojo->bout.world;
    Verdict verdict = lesson->judge(&dojo->bout);
    if (verdict == VERDICT_OPEN) return;
    dojo->verdict = verdict;
    if (verdict == VERDICT_PASSED)
        dojo->pass_x[dojo->passes++] = world->bodies[PARTNER].x + world->tuning.body_width / 2;
    enter(dojo, DOJO_VERDICT, dojo->passes == lesson->passes ? PRAISE_TICKS : VERDICT_TICKS);
}

static void go_on(Dojo *dojo) {
    if (dojo->phase == DOJO_BRIEFING) {
        enter(dojo, DOJO_BOUT, 0);
    } else if (dojo->passes < LESSONS[dojo->lesson].passes) {
        line_up(dojo, LATER_BRIEFING_TICKS);
    } else if (dojo->lesson + 1 < LESSON_COUNT) {
        begin_lesson(dojo, dojo->lesson + 1);
    } else {
        enter(dojo, DOJO_FINISHED, 0);
    }
}

/* The pupil's input is dropped from then on, or a push would mostly end with both in the sea. */
static bool has_toppled_partner(const Bout *bout) {
    const Tuning *tuning = &bout->world.tuning;
    return bout->world.bodies[PARTNER].y + tuning->body_height > DOJO_FLOOR_ROW * tuning->tile_size;
}

bool dojo_step(Dojo *dojo) {
    const Lesson *lesson = &LESSONS[dojo->lesson];
    Bout *bout = &dojo->bout;
    bool in_bout = dojo->phase == DOJO_BOUT;
    dojo->rung_out = 0;
    dojo->awaited = in_bout && lesson->moment ? lesson->moment(bout) & ~dojo->presses : 0;
    if (dojo->awaited) {
        dojo->presses = 0;
        return false;
    }

    Input inputs[WORLD_MAX_BODIES] = {[PUPIL] = take_input(dojo)};
    if (dojo->phase >= DOJO_VERDICT || has_toppled_partner(bout)) inputs[PUPIL] = (Input){0};
    if (in_bout && lesson->script) inputs[PARTNER] = lesson->script(bout);
    world_step(&bout->world, inputs, &bout->report);
    observe(dojo);
    if (in_bout) {
        judge(dojo);
    } else if (dojo->phase != DOJO_FINISHED && --dojo->phase_ticks == 0) {
        go_on(dojo);
    }
    return true;
}

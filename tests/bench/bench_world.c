/* What world_step costs, in the thread's CPU time: spread out and in one heap, on a map and on one
 * of 100 times its area, and with the few bodies that a client predicts. "touching" counts the
 * bodies in contact at the end. */
#include "maps/builtin.h"
#include "sim/rng.h"
#include "sim/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 100, HEIGHT = 60, FLOOR_EVERY = 6 };
enum { LAPS = 20, LAP_TICKS = 20, TICKS = LAPS * LAP_TICKS, REPEATS = 31 };

typedef enum {
    ARENA,  /* wandering over the large built-in map, and respawning */
    SPREAD, /* wandering over ten floors */
    HEAP,   /* dropped on one spot, again for each lap */
    QUEUE,  /* standing in one row, which the first one dashes into */
    BRAWL,  /* close together on one floor */
} Layout;

typedef struct {
    const char *name;
    Layout layout;
    int32_t bodies, scale;
} Case;

static const Case CASES[] = {
    {"colosseum", ARENA, 256, 1},   {"spread out", SPREAD, 256, 1}, {"spread out", SPREAD, 256, 10},
    {"one heap", HEAP, 256, 1},     {"one heap", HEAP, 256, 10},    {"one queue", QUEUE, 256, 10},
    {"spread out", SPREAD, 128, 1}, {"spread out", SPREAD, 64, 1},  {"one heap", HEAP, 128, 1},
    {"one heap", HEAP, 64, 1},      {"brawl", BRAWL, 12, 1},        {"brawl", BRAWL, 4, 1},
    {"brawl", BRAWL, 1, 1},
};

typedef struct {
    World start, world;
    Input inputs[TICKS][WORLD_MAX_BODIES];
    StepReport report;
    uint8_t cells[100 * WIDTH * HEIGHT];
} Bench;

static double cpu_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void build_map(Bench *bench, int32_t scale) {
    TileMap map = {WIDTH * scale, HEIGHT * scale, .walls = true, .cells = bench->cells};
    for (int32_t row = 0; row < map.height; row++) {
        for (int32_t column = 0; column < map.width; column++) {
            bool is_hole = column % 25 < 2 && row != HEIGHT - 1;
            bool is_floor = row % FLOOR_EVERY == FLOOR_EVERY - 1 && !is_hole;
            map.cells[row * map.width + column] = is_floor ? TILE_SOLID : TILE_EMPTY;
        }
    }
    Tuning tuning = tuning_default();
    world_init(&bench->start, &map, &tuning);
}

static void load_arena(Bench *bench) {
    Stage stage;
    Error error;
    Tuning tuning = tuning_default();
    if (!builtin_map_load(&stage, builtin_map_find("colosseum"), &tuning, &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(EXIT_FAILURE);
    }
    world_init(&bench->start, &stage.map, &tuning);
    size_t size = (size_t)stage.map.width * (size_t)stage.map.height;
    bench->start.map.cells = memcpy(bench->cells, stage.map.cells, size);
    stage_free(&stage);
}

static Body at_spawn(const World *world, int32_t number) {
    const TileMap *map = &world->map;
    for (int32_t cell = 0;; cell = (cell + 1) % (map->width * map->height)) {
        Tile tile = map->cells[cell];
        if (tile >= TILE_SPAWN && tile <= TILE_BLUE_SPAWN && number-- == 0)
            return world_body_at_tile(world, cell % map->width, cell / map->width);
    }
}

static Body place(const World *world, Layout layout, int32_t slot, Rng *rng) {
    if (layout == ARENA) return at_spawn(world, slot);
    if (layout == SPREAD) return world_body_at_tile(world, slot / 10 * 3 + 5, slot % 10 * 6 + 4);
    Body body = world_body_at_tile(world, 40, HEIGHT - 2);
    body.x += layout == HEAP ? rng_between(rng, 0, 2) * PX(5) : slot * world->tuning.body_width;
    body.y -= layout == HEAP ? rng_between(rng, 0, PX(60)) : 0;
    return body;
}

/* Runs without rest, turns twice a second, jumps once and dashes now and then. */
static Input wander(Input last, Rng *rng) {
    if (last.move == 0 || rng_one_in(rng, 30))
        last.move =
            last.move > 0 || (last.move == 0 && rng_one_in(rng, 2)) ? -MOVE_FULL : MOVE_FULL;
    last.buttons &= rng_one_in(rng, 15) ? 0 : BUTTON_JUMP;
    if (rng_one_in(rng, 60)) last.buttons |= BUTTON_JUMP;
    if (rng_one_in(rng, 200)) last.buttons |= BUTTON_DASH;
    return last;
}

static void set_up(Bench *bench, const Case *test) {
    Rng rng = {1};
    if (test->layout == ARENA)
        load_arena(bench);
    else
        build_map(bench, test->scale);
    memset(bench->inputs, 0, sizeof bench->inputs);
    for (int32_t slot = 0; slot < test->bodies; slot++) {
        bench->start.bodies[slot] = place(&bench->start, test->layout, slot, &rng);
        for (int tick = 1; tick < TICKS && test->layout != QUEUE; tick++)
            bench->inputs[tick][slot] = wander(bench->inputs[tick - 1][slot], &rng);
    }
    if (test->layout != QUEUE) return;
    bench->start.bodies[0].action = ACTION_DASH;
    bench->start.bodies[0].action_ticks = TICKS;
}

static double time_lap(Bench *bench, const Case *test, int lap) {
    if (lap == 0 || test->layout == HEAP) bench->world = bench->start;
    for (int32_t slot = 0; slot < test->bodies && lap > 0; slot++)
        if (bench->report.bodies[slot].off_stage || bench->world.bodies[slot].rung_out)
            bench->world.bodies[slot] = bench->start.bodies[slot];
    double start = cpu_microseconds();
    for (int tick = lap * LAP_TICKS; tick < (lap + 1) * LAP_TICKS; tick++)
        world_step(&bench->world, bench->inputs[tick], &bench->report);
    return cpu_microseconds() - start;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Each lap does the same work in every repeat, so its best time is the one least disturbed. */
static void measure(Bench *bench, const Case *test) {
    double times[LAPS][REPEATS];
    for (int repeat = 0; repeat < REPEATS; repeat++)
        for (int lap = 0; lap < LAPS; lap++) times[lap][repeat] = time_lap(bench, test, lap);
    double median = 0;
    double best = 0;
    for (int lap = 0; lap < LAPS; lap++) {
        qsort(times[lap], REPEATS, sizeof **times, ascending);
        median += times[lap][REPEATS / 2] / TICKS;
        best += times[lap][0] / TICKS;
    }
    int32_t touching = 0;
    for (int32_t slot = 0; slot < test->bodies; slot++)
        touching += bench->report.bodies[slot].touching;
    printf("%-12s %7d %9d %4d x %3d %11.2f %9.2f\n", test->name, test->bodies, touching,
           bench->world.map.width, bench->world.map.height, median, best);
}

int main(void) {
    static Bench bench;
    printf("%-12s %7s %9s %10s %11s %9s\n", "world_step", "bodies", "touching", "map", "median us",
           "best us");
    for (const Case *test = CASES; test < CASES + sizeof CASES / sizeof *CASES; test++) {
        set_up(&bench, test);
        measure(&bench, test);
    }
    return 0;
}

#include "game/terrains.h"

#include "sim/fixed.h"
#include "sim/rng.h"

#include <stdlib.h>

enum { LONGEST_PLATFORM = 7, WIDEST_GAP = 5, HIGHEST_STEP = 4, HEADROOM = 10 };

static Stage empty_stage(int32_t width, int32_t height) {
    Stage stage;
    Error error;
    if (!stage_init(&stage, width, height, &error)) abort();
    return stage;
}

static void draw(Stage *stage, int32_t column, int32_t row, int32_t length, Tile tile) {
    for (int32_t i = 0; i < length; i++)
        stage->map.cells[row * stage->map.width + column + i] = (uint8_t)tile;
}

Stage terrain_course(uint64_t seed, int32_t platforms) {
    static const Tile KINDS[] = {TILE_SOLID, TILE_SOLID, TILE_ONE_WAY, TILE_ICE};
    Rng rng = {seed};
    Stage stage = empty_stage((platforms + 1) * (LONGEST_PLATFORM + WIDEST_GAP), 6 * HEADROOM);
    bool runs_left = rng_one_in(&rng, 2);
    int32_t along = WIDEST_GAP, row = stage.map.height / 2;
    for (int32_t i = 0; i < platforms; i++) {
        int32_t length = rng_between(&rng, 1, LONGEST_PLATFORM);
        int32_t column = runs_left ? stage.map.width - along - length : along;
        Tile kind = KINDS[rng_between(&rng, 0, 3)];
        draw(&stage, column, row, length, kind);
        for (int32_t depth = rng_between(&rng, 0, 3); kind != TILE_ONE_WAY && depth > 0; depth--)
            draw(&stage, column, row + depth, length, TILE_SOLID);
        if (length >= 5 && rng_one_in(&rng, 3)) draw(&stage, column + 2, row - 1, 1, TILE_SPIKES);
        if (i == 0) draw(&stage, column, row - 1, 1, TILE_SPAWN);
        if (i == platforms - 1) draw(&stage, column, row - 1, 1, TILE_HILL);
        along += length + rng_between(&rng, 1, WIDEST_GAP);
        row += rng_between(&rng, -HIGHEST_STEP, HIGHEST_STEP);
        row = int_clamp(row, HEADROOM, stage.map.height - HEADROOM);
    }
    return stage;
}

Stage terrain_lattice(int32_t side) {
    enum { LENGTH = 5, PITCH = 10 };
    Stage stage = empty_stage(side, side);
    int32_t column = 0, row = side - 1;
    for (int32_t tier = 0; row >= HEADROOM; tier++, row -= HIGHEST_STEP) {
        for (column = tier % 2 * LENGTH; column + LENGTH <= side; column += PITCH) {
            draw(&stage, column, row, LENGTH, tier % 3 == 1 ? TILE_ONE_WAY : TILE_SOLID);
            if (tier == 0) draw(&stage, column + LENGTH / 2, row - 1, 1, TILE_SPAWN);
        }
    }
    draw(&stage, column - PITCH, row + HIGHEST_STEP - 1, LENGTH, TILE_HILL);
    return stage;
}

#include "game/scene.h"

#include <stdio.h>

static Rig *current;
static TileMap current_map;

TileMap scene_map(const char *drawing) {
    TileMap map = {.width = (int32_t)strcspn(drawing, "\n"), .cells = calloc(strlen(drawing), 1)};
    require(map.cells);
    int32_t count = 0;
    for (const char *glyph = drawing; *glyph; glyph++) {
        if (*glyph == '\n') {
            assert_int_equal(count, ++map.height * map.width);
            continue;
        }
        uint8_t tile = 0;
        while (tile < TILE_COUNT && TILE_RULES[tile].glyph != *glyph) tile++;
        require(tile < TILE_COUNT);
        map.cells[count++] = tile;
    }
    return map;
}

int scene_close(void **state) {
    (void)state;
    if (current) rig_destroy(current);
    free(current_map.cells);
    current = NULL;
    current_map.cells = NULL;
    return 0;
}

Rig *scene_open(const char *drawing, MatchRules rules, int32_t people) {
    static uint64_t seed;
    scene_close(NULL);
    current_map = scene_map(drawing);
    Tuning tuning = tuning_default();
    current = rig_create(++seed, &rules, &current_map, &tuning);
    for (int32_t slot = 0; slot < people; slot++) {
        char name[PLAYER_NAME_SIZE];
        snprintf(name, sizeof name, "P%d", (int)slot);
        assert_int_equal(match_join(current->match, name, false, false), slot);
    }
    return current;
}

Rig *scene_play(const char *drawing, MatchRules rules, int32_t people) {
    Rig *rig = scene_open(drawing, rules, people);
    assert_true(rig_run_to(rig, PHASE_PLAY));
    return rig;
}

MatchRules scene_rules(Mode mode, bool teams) {
    MatchRules rules = match_default_rules();
    rules.mode = mode;
    rules.teams = teams;
    rules.idle_s = 0;
    return rules;
}

Body *scene_put(Rig *rig, int32_t body, int32_t column, int32_t row) {
    Body *placed = (Body *)&rig->world->bodies[body];
    assert_true(placed->present);
    Body fresh = world_body_at_tile(rig->world, column, row);
    fresh.life = placed->life;
    fresh.is_slime = placed->is_slime;
    *placed = fresh;
    return placed;
}

void scene_drop(Rig *rig, int32_t body) {
    scene_put(rig, body, 0, rig->world->map.height + 4);
    rig_step(rig);
    assert_int_equal(rig->events.ring_out_count, 1);
}

void scene_run_s(Rig *rig, double seconds) {
    rig_run(rig, (int32_t)(seconds * rig->world->tuning.tick_rate));
}

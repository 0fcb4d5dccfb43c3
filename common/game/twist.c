#include "game/twist.h"

#include "game/terrain.h"

#define SCALE(key, percent)                                                                        \
    { offsetof(Tuning, key), percent, 0, false }
#define ADD(key, amount)                                                                           \
    { offsetof(Tuning, key), 100, amount, false }
#define FASTER(key, percent)                                                                       \
    { offsetof(Tuning, key), percent, 0, true }

/* A new twist is a row at the end, one more in TWIST_COUNT, and a line in docs/modes.md. */
/* clang-format off */
const TwistRule TWISTS[] = {
    {.title = "No twist", .hint = ""},
    {"Low gravity", "Jumps float, and shoves carry far",
     .changes = {SCALE(gravity, 40), SCALE(jump_speed, 70), SCALE(spring_speed, 65),
                 SCALE(stagger_ticks, 200)}},
    {"Giants", "Everybody is huge, and the stage is not",
     .changes = {SCALE(body_width, 180), SCALE(body_height, 180), FASTER(jump_speed, 110),
                 SCALE(dash_ticks, 130)}},
    {"Tiny", "Small bodies are hard to hit",
     .changes = {SCALE(body_width, 55), SCALE(body_height, 55)}},
    {"All ice", "Brake early", .floor = TILE_ICE},
    {"Endless dashes", "Dash again at once",
     .changes = {SCALE(step_cooldown_ticks, 0), SCALE(dash_windup_ticks, 70)}},
    {"One-hit launches", "One dash sends anybody flying",
     .changes = {ADD(stagger_ticks, 48), FASTER(dash_speed, 140), SCALE(dash_ticks, 70)}},
    {"Turbo", "Everybody runs twice as fast",
     .changes = {FASTER(walk_speed, 200), SCALE(walk_accel, 250), SCALE(friction, 130)}},
    {"Wings", "Three more jumps in the air",
     .changes = {ADD(air_jumps, 3), SCALE(jump_speed, 85), SCALE(stagger_ticks, 200)}},
    {"Lead boots", "No jumping in the air: a shove is for keeps",
     .changes = {SCALE(air_jumps, 0), FASTER(jump_speed, 130), SCALE(gravity, 120),
                 FASTER(spring_speed, 110)}},
    {"Rocket dashes", "A dash goes twice as far, so aim it well",
     .changes = {FASTER(dash_speed, 150), SCALE(dash_ticks, 140)}},
    {"Super jumps", "Every jump goes twice as high",
     .changes = {FASTER(jump_speed, 141), FASTER(spring_speed, 120)}},
    {"Treadmill", "The floor runs toward the edges", .floor = TILE_CONVEYOR_LEFT},
};
/* clang-format on */

static int32_t changed(const TwistChange *change, const TuningField *field, int32_t value) {
    return int_clamp(value * change->percent / 100 + change->added, field->min, field->max);
}

static Tuning twisted_tuning(const TwistRule *rule, Tuning tuning) {
    const Fixed speed_limit = tuning.max_speed;
    for (const TwistChange *change = rule->changes;
         change < rule->changes + TWIST_MAX_CHANGES && change->offset != 0; change++) {
        const TuningField *field = &TUNING_FIELDS[change->offset / sizeof(int32_t)];
        int32_t value = tuning_get(&tuning, field);
        tuning_set(&tuning, field, changed(change, field, value));
        if (!change->is_speed) continue;
        Fixed reached = changed(change, field, int_min(value, speed_limit));
        tuning.max_speed = int_max(tuning.max_speed, reached);
    }
    return tuning;
}

static bool marks_have_room(const TileMap *map, const Tuning *tuning) {
    World world;
    world_init(&world, map, tuning);
    for (int32_t row = 0; row < map->height; row++) {
        for (int32_t column = 0; column < map->width; column++) {
            Tile tile = tilemap_at(map, column, row);
            if (!tile_is_spawn(tile) && tile != TILE_SLIME) continue;
            Body body = world_body_at_tile(&world, column, row);
            if (!world_has_room(&world, body.x, body.y) || world_body_is_on_hazard(&world, &body))
                return false;
        }
    }
    return true;
}

static bool is_floor(const TileMap *map, int32_t column, int32_t row) {
    return tile_rule_at(map, column, row)->has_top && !tile_rule_at(map, column, row - 1)->solid;
}

/* With less than a third, players would hardly notice the twist that was announced. */
static bool has_enough_rock(const TileMap *map) {
    int32_t floors = 0, rock = 0;
    for (int32_t row = 0; row < map->height; row++) {
        for (int32_t column = 0; column < map->width; column++) {
            if (!is_floor(map, column, row)) continue;
            floors++;
            rock += tilemap_at(map, column, row) == TILE_SOLID;
        }
    }
    return 3 * rock >= floors;
}

/* Only rock that can be stood on changes. The middle column of an odd width has no mirror image, so
 * it takes no tile that has a direction. */
static void replace_floor(TileMap *map, Tile left) {
    Tile right = tile_mirrored(left);
    for (int32_t row = map->height - 1; row >= 0; row--) {
        for (int32_t column = 0; column < map->width; column++) {
            if (tilemap_at(map, column, row) != TILE_SOLID || !is_floor(map, column, row)) continue;
            int32_t side = int_sign(2 * column + 1 - map->width);
            if (side != 0 || left == right)
                map->cells[row * map->width + column] = (uint8_t)(side < 0 ? left : right);
        }
    }
}

bool twist_apply(Twist twist, TileMap *map, Tuning *tuning) {
    const TwistRule *rule = &TWISTS[twist];
    Tuning twisted = twisted_tuning(rule, *tuning);
    if (!marks_have_room(map, &twisted)) return false;
    if (rule->floor != TILE_EMPTY && !has_enough_rock(map)) return false;
    *tuning = twisted;
    if (rule->floor != TILE_EMPTY) replace_floor(map, rule->floor);
    return true;
}

/* A moving floor never comes first, as it would carry off a newcomer who is still reading. */
static Twist draw(TwistDeck *deck, Rng *rng) {
    bool is_first = deck->left == 0;
    if (is_first)
        for (Twist twist = TWIST_NONE + 1; twist < TWIST_COUNT; twist++)
            deck->twists[deck->left++] = twist;
    Twist *drawn = &deck->twists[rng_between(rng, 0, --deck->left)];
    while (is_first && TILE_RULES[TWISTS[*drawn].floor].carries)
        drawn = &deck->twists[rng_between(rng, 0, deck->left)];
    Twist twist = *drawn;
    *drawn = deck->twists[deck->left];
    return twist;
}

Twist twist_deal(TwistDeck *deck, Rng *rng, TileMap *map, Tuning *tuning) {
    for (int32_t tries = 0; tries < 2 * TWIST_COUNT; tries++) {
        Twist twist = draw(deck, rng);
        if (twist_apply(twist, map, tuning)) return twist;
    }
    return TWIST_NONE;
}

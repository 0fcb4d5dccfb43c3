#include "game/bots/nav.h"

#include "game/terrain.h"

#include <stdlib.h>

enum { LONGEST_ARC_TICKS = 360, MOST_TILES_LOOKED = 32, NEAR_CAPACITY = 32, FEWEST_LEDGES = 32 };

static bool bounces_at(const World *world, int32_t column, int32_t row) {
    return tile_rule_at(&world->map, column, row)->bounces;
}

static uint8_t floor_end_at(const World *world, int32_t column, int32_t row) {
    if (column < 0 || column >= world->map.width) return world->map.walls ? END_WALL : END_DROP;
    if (is_in_the_open(world, column, row - 1)) return END_DROP;
    Body body = world_body_at_tile(world, column, row - 1);
    if (!world_has_room(world, body.x, body.y)) return END_WALL;
    return world_body_is_on_hazard(world, &body) ? END_SPIKES : END_DROP;
}

static bool is_one_way(const World *world, int32_t first, int32_t end, int32_t row) {
    for (int32_t column = first; column < end; column++)
        if (tile_rule_at(&world->map, column, row)->solid) return false;
    return true;
}

/* Memory follows the size of the map, as a server may hold the bots of many rooms. */
static bool make_room_for_ledge(Nav *nav) {
    if (nav->ledge_count < nav->ledge_capacity) return true;
    int32_t capacity = int_clamp(2 * nav->ledge_capacity, FEWEST_LEDGES, NAV_MAX_LEDGES);
    Ledge *ledges = realloc(nav->ledges, (size_t)capacity * sizeof *ledges);
    if (!ledges) return false;
    nav->ledges = ledges;
    nav->ledge_capacity = capacity;
    return true;
}

static bool add_floor(Nav *nav, int32_t first, int32_t end, int32_t row) {
    const World *world = &nav->world;
    Fixed tile = world->tuning.tile_size;
    int32_t pieces = (end - first + LEDGE_MAX_TILES - 1) / LEDGE_MAX_TILES;
    for (int32_t piece = 0; piece < pieces && nav->ledge_count < NAV_MAX_LEDGES; piece++) {
        int32_t left = first + (end - first) * piece / pieces;
        int32_t right = first + (end - first) * (piece + 1) / pieces;
        if (!make_room_for_ledge(nav)) return false;
        nav->ledges[nav->ledge_count++] = (Ledge){
            .y = row * tile,
            .left = left * tile,
            .right = right * tile,
            .floor_left = first * tile,
            .floor_right = end * tile,
            .left_end = floor_end_at(world, first - 1, row),
            .right_end = floor_end_at(world, end, row),
            .one_way = is_one_way(world, left, right, row),
            .bounces = bounces_at(world, first, row),
        };
    }
    return true;
}

static bool find_ledges(Nav *nav) {
    const World *world = &nav->world;
    for (int32_t row = 0; row < world->map.height; row++) {
        const uint8_t *cells = world->map.cells + (size_t)row * (size_t)world->map.width;
        for (int32_t column = 0; column < world->map.width && nav->ledge_count < NAV_MAX_LEDGES;) {
            int32_t first = column++;
            if (!TILE_RULES[cells[first]].has_top || !can_stand_at(world, first, row - 1)) continue;
            while (can_stand_at(world, column, row - 1) &&
                   bounces_at(world, column, row) == bounces_at(world, first, row))
                column++;
            if (!add_floor(nav, first, column, row)) return false;
        }
        nav->row_starts[row + 1] = nav->ledge_count;
    }
    return true;
}

/* Flies the best arc that the tuning allows through an empty world, to bound all searches. */
static void measure_reach(Nav *nav) {
    World *world = &nav->world;
    const Tuning *tuning = &world->tuning;
    TileMap map = world->map;
    world->map = (TileMap){0};
    Body body = {.present = true,
                 .vx = tuning->walk_speed,
                 .vy = -int_max(tuning->jump_speed, tuning->spring_speed)};
    Fixed top = 0;
    for (int32_t tick = 0; tick < LONGEST_ARC_TICKS && body.y <= 0; tick++) {
        bool holds = body.vy < 0 || !(body.held.buttons & BUTTON_JUMP);
        bool jumps = holds && (body.vy >= 0 || body.air_jumps_used > 0);
        BodyReport report;
        world_step_alone(world, &body, (Input){MOVE_FULL, jumps ? BUTTON_JUMP : 0}, &report);
        top = int_min(top, body.y);
    }
    world->map = map;
    Fixed most = MOST_TILES_LOOKED * tuning->tile_size;
    nav->highest_rise = int_min(tuning->ledge_step - top, most);
    nav->longest_reach = int_min(body.x + tuning->body_width, most);
}

void nav_free(Nav *nav) {
    free(nav->ledges);
    free(nav->links);
    free(nav->visits);
    nav->ledges = NULL;
    nav->links = NULL;
    nav->visits = NULL;
    nav->ledge_count = nav->ledge_capacity = nav->link_count = nav->link_capacity = 0;
}

/* Every ledge's links fit, unless that is more than NAV_MAX_LINKS. */
static bool allocate_for_ledges(Nav *nav) {
    free(nav->links);
    free(nav->visits);
    nav->link_capacity = int_min((nav->ledge_count + 1) * LEDGE_MAX_LINKS, NAV_MAX_LINKS);
    nav->links = malloc((size_t)nav->link_capacity * sizeof *nav->links);
    nav->visits = calloc((size_t)nav->ledge_count + 1, sizeof *nav->visits);
    return nav->links && nav->visits;
}

bool nav_build(Nav *nav, const World *world) {
    nav->ledge_count = nav->link_count = 0;
    world_init(&nav->world, &world->map, &world->tuning);
    nav->world.map.crumbled_columns = 0;
    measure_reach(nav);
    if (find_ledges(nav) && allocate_for_ledges(nav)) return true;
    nav_free(nav);
    return false;
}

/* The first ledge of a row that ends right of x, or the row's end. */
static int32_t first_ledge_past(const Nav *nav, int32_t row, Fixed x) {
    int32_t low = nav->row_starts[row], high = nav->row_starts[row + 1];
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (nav->ledges[middle].right > x)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

int32_t nav_ledge_below(const Nav *nav, const Body *body, int32_t rows) {
    const Tuning *tuning = &nav->world.tuning;
    int32_t first = tile_index(feet_of(&nav->world, body) - 1, tuning->tile_size) + 1;
    int32_t last = int_min(first + rows, nav->world.map.height - 1);
    for (int32_t row = int_max(first, 0); row <= last; row++) {
        int32_t index = first_ledge_past(nav, row, body->x);
        if (index < nav->row_starts[row + 1] &&
            nav->ledges[index].left < body->x + tuning->body_width)
            return index;
    }
    return NO_LEDGE;
}

int32_t nav_ledges_near(const Nav *nav, Extent from, Fixed y, int32_t *found, int32_t capacity) {
    Fixed tile = nav->world.tuning.tile_size;
    Fixed distances[NEAR_CAPACITY];
    int32_t count = 0;
    capacity = int_min(capacity, NEAR_CAPACITY);
    int32_t first = int_max(tile_index(y - nav->highest_rise, tile), 0);
    int32_t last = int_min(tile_index(y, tile) + MOST_TILES_LOOKED, nav->world.map.height - 1);
    for (int32_t row = first; row <= last; row++) {
        int32_t index = first_ledge_past(nav, row, from.left - nav->longest_reach);
        for (; index < nav->row_starts[row + 1]; index++) {
            const Ledge *ledge = &nav->ledges[index];
            if (ledge->left > from.right + nav->longest_reach) break;
            Fixed gap = int_max(int_max(ledge->left - from.right, from.left - ledge->right), 0);
            Fixed distance = gap + int_abs(ledge->y - y);
            if (count == capacity && distance >= distances[count - 1]) continue;
            int32_t at = count < capacity ? count++ : count - 1;
            for (; at > 0 && distances[at - 1] > distance; at--) {
                distances[at] = distances[at - 1];
                found[at] = found[at - 1];
            }
            distances[at] = distance;
            found[at] = index;
        }
    }
    return count;
}

static Fixed margin_from(const Nav *nav, FloorEnd end, Fixed margin) {
    Fixed width = nav->world.tuning.body_width;
    if (end == END_WALL) return width / 2;
    return end == END_SPIKES ? int_max(margin, width) : margin;
}

Fixed nav_safe_x(const Nav *nav, const Ledge *ledge, Extent standing, Fixed x, Fixed margin) {
    Fixed low = ledge->floor_left + margin_from(nav, ledge->left_end, margin);
    Fixed high = ledge->floor_right - margin_from(nav, ledge->right_end, margin);
    if (standing.left > ledge->floor_left) low = standing.left + margin;
    if (standing.right < ledge->floor_right) high = standing.right - margin;
    return low <= high ? int_clamp(x, low, high) : low + (high - low) / 2;
}

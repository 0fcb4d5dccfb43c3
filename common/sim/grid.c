#include "sim/grid.h"

/* Exact while a coordinate on the map times the tile size stays under 2^RECIPROCAL_BITS. */
enum { RECIPROCAL_BITS = 42 };
_Static_assert((int64_t)TILEMAP_MAX_SIDE *PX(TUNING_MAX_PX) * PX(TUNING_MAX_PX) <
                   (int64_t)1 << RECIPROCAL_BITS,
               "the reciprocal is exact on the largest map");

static uint8_t traits_of(const TileRule *rule) {
    return (uint8_t)((rule->solid ? TRAIT_SOLID : 0) | (rule->has_top ? TRAIT_TOP : 0) |
                     (rule->has_top && !rule->slippery ? TRAIT_GRIP : 0) |
                     (rule->bounces ? TRAIT_BOUNCE : 0) | (rule->rings_out ? TRAIT_SPIKES : 0));
}

Grid grid_make(const TileMap *map, const Tuning *tuning) {
    Grid grid = {
        .map = map,
        .tuning = tuning,
        .width = map->width * tuning->tile_size,
        .height = map->height * tuning->tile_size,
        .reciprocal = ((uint64_t)1 << RECIPROCAL_BITS) / (uint64_t)tuning->tile_size + 1,
    };
    for (int tile = 0; tile < TILE_COUNT; tile++) grid.traits[tile] = traits_of(&TILE_RULES[tile]);
    return grid;
}

/* All that lies before the map is cell -1, and all that lies past `extent` is one cell too. */
static inline int32_t cell_at(const Grid *grid, Fixed at, Fixed extent) {
    if (at < 0) return -1;
    return (int32_t)(((uint64_t)int_min(at, extent) * grid->reciprocal) >> RECIPROCAL_BITS);
}

static inline int32_t column_at(const Grid *grid, Fixed x) {
    return cell_at(grid, x, grid->width);
}

static inline int32_t row_at(const Grid *grid, Fixed y) {
    return cell_at(grid, y, grid->height);
}

Span grid_columns(const Grid *grid, Fixed x) {
    return (Span){column_at(grid, x), column_at(grid, x + grid->tuning->body_width - 1)};
}

Span grid_rows(const Grid *grid, Fixed y) {
    return (Span){row_at(grid, y), row_at(grid, y + grid->tuning->body_height - 1)};
}

static inline Span only(int32_t cell) {
    return (Span){cell, cell};
}

/* Of the tiles alone, without the side walls. */
static inline unsigned traits_in(const Grid *grid, Span columns, Span rows) {
    const TileMap *map = grid->map;
    int32_t crumbled = int_max(map->crumbled_columns, 0);
    int32_t first_column = int_max(columns.first, crumbled);
    int32_t last_column = int_min(columns.last, map->width - 1 - crumbled);
    int32_t last_row = int_min(rows.last, map->height - 1);
    unsigned traits = 0;
    for (int32_t row = int_max(rows.first, 0); row <= last_row; row++)
        for (int32_t column = first_column; column <= last_column; column++)
            traits |= grid->traits[map->cells[row * map->width + column]];
    return traits;
}

static inline unsigned traits_with_walls(const Grid *grid, Span columns, Span rows) {
    bool in_wall = grid->map->walls && (columns.first < 0 || columns.last >= grid->map->width);
    return traits_in(grid, columns, rows) | (in_wall ? TRAIT_SOLID : 0);
}

unsigned grid_traits_within(const Grid *grid, Fixed x, Fixed y) {
    return traits_with_walls(grid, grid_columns(grid, x), grid_rows(grid, y));
}

static inline unsigned traits_below(const Grid *grid, Span columns, Fixed y) {
    Fixed feet = y + grid->tuning->body_height;
    int32_t row = row_at(grid, feet);
    if (row * grid->tuning->tile_size != feet) return 0;
    return traits_in(grid, columns, only(row)) & (TRAIT_TOP | TRAIT_GRIP | TRAIT_BOUNCE);
}

unsigned grid_traits_underfoot(const Grid *grid, Fixed x, Fixed y) {
    return traits_below(grid, grid_columns(grid, x), y);
}

bool grid_has_floor_at(const Grid *grid, Fixed x, Fixed y) {
    return traits_below(grid, only(column_at(grid, x)), y) != 0;
}

/* From a box's leading edge to the near face of a cell ahead of it. */
static inline Fixed distance_to(const Grid *grid, int32_t cell, Fixed edge, int32_t side) {
    Fixed size = grid->tuning->tile_size;
    return side > 0 ? cell * size - edge : edge - (cell + 1) * size;
}

/* The last point inside a box whose leading edge, toward `side`, is at `edge`. */
static inline Fixed inside(Fixed edge, int32_t side) {
    return side > 0 ? edge - 1 : edge;
}

Reach grid_reach_x(const Grid *grid, Fixed x, Fixed y, Fixed distance) {
    int32_t side = distance > 0 ? 1 : -1;
    Fixed edge = side > 0 ? x + grid->tuning->body_width : x;
    int32_t column = column_at(grid, inside(edge, side));
    int32_t last = column_at(grid, inside(edge, side) + distance);
    Reach reach = {int_abs(distance), int_abs(distance)};
    while (column != last) {
        column += side;
        unsigned traits = traits_with_walls(grid, only(column), grid_rows(grid, y));
        Fixed to_face = distance_to(grid, column, edge, side);
        if (traits & TRAIT_SOLID) return (Reach){to_face, int_min(reach.safe, to_face)};
        if (traits & TRAIT_SPIKES) reach.safe = int_min(reach.safe, to_face);
    }
    return reach;
}

Reach grid_reach_y(const Grid *grid, Fixed x, Fixed y, Fixed distance, bool drops) {
    int32_t side = distance > 0 ? 1 : -1;
    Fixed edge = side > 0 ? y + grid->tuning->body_height : y;
    int32_t row = row_at(grid, inside(edge, side));
    int32_t last = row_at(grid, inside(edge, side) + distance);
    Reach reach = {int_abs(distance), int_abs(distance)};
    while (row != last) {
        row += side;
        unsigned traits = traits_in(grid, grid_columns(grid, x), only(row));
        Fixed to_face = distance_to(grid, row, edge, side);
        unsigned stops = side < 0 || (drops && to_face == 0) ? TRAIT_SOLID : TRAIT_TOP;
        if (traits & stops) return (Reach){to_face, int_min(reach.safe, to_face)};
        if (traits & TRAIT_SPIKES) reach.safe = int_min(reach.safe, to_face);
    }
    return reach;
}

bool grid_is_flush(const Grid *grid, Fixed x, Fixed y, int32_t side) {
    Fixed edge = side > 0 ? x + grid->tuning->body_width : x;
    int32_t column = column_at(grid, edge);
    if (column * grid->tuning->tile_size != edge) return false;
    Span beyond = only(side > 0 ? column : column - 1);
    return traits_with_walls(grid, beyond, grid_rows(grid, y)) & TRAIT_SOLID;
}

Fixed grid_lift_over(const Grid *grid, Fixed x, Fixed y, int32_t side, Fixed max_lift) {
    const Tuning *tuning = grid->tuning;
    Span ahead = only(column_at(grid, side > 0 ? x + tuning->body_width : x - 1));
    Fixed feet = y + tuning->body_height;
    for (int32_t row = row_at(grid, feet - 1); row >= 0; row--) {
        Fixed lift = feet - row * tuning->tile_size;
        if (lift > max_lift) break;
        if (traits_with_walls(grid, ahead, grid_rows(grid, y - lift)) & TRAIT_SOLID) continue;
        return grid_reach_y(grid, x, y, -lift, false).free == lift ? lift : 0;
    }
    return 0;
}

/* The length of the shortest slide toward `side` that clears the ceiling, or 0. */
static Fixed slide_toward(const Grid *grid, Fixed x, Fixed y, int32_t side) {
    Span columns = grid_columns(grid, x);
    Span ceiling = only(row_at(grid, y - 1));
    Fixed trailing_edge = side > 0 ? x : x + grid->tuning->body_width;
    int32_t column = side > 0 ? columns.first : columns.last;
    for (; column >= columns.first && column <= columns.last; column += side) {
        Fixed slide = distance_to(grid, column + side, trailing_edge, side);
        if (slide > grid->tuning->head_nudge) break;
        if (traits_in(grid, grid_columns(grid, x + side * slide), ceiling) & TRAIT_SOLID) continue;
        return grid_reach_x(grid, x, y, side * slide).free == slide ? slide : 0;
    }
    return 0;
}

Fixed grid_slide_round(const Grid *grid, Fixed x, Fixed y, int32_t preferred_side) {
    Fixed preferred = slide_toward(grid, x, y, preferred_side);
    Fixed other = slide_toward(grid, x, y, -preferred_side);
    bool takes_other = other != 0 && (preferred == 0 || other < preferred);
    return takes_other ? -preferred_side * other : preferred_side * preferred;
}

#include "sim/grid.h"

#include <string.h>

/* Exact while a coordinate on the map times the tile size stays under 2^RECIPROCAL_BITS. */
enum { RECIPROCAL_BITS = 42 };
_Static_assert((int64_t)TILEMAP_MAX_SIDE *PX(TUNING_MAX_PX) * PX(TUNING_MAX_PX) <
                   (int64_t)1 << RECIPROCAL_BITS,
               "the reciprocal is exact on the largest map");

enum { LARGE_BOX_COLUMNS = 12 };

static uint8_t traits_of(const TileRule *rule) {
    return (uint8_t)((rule->solid ? TRAIT_SOLID : 0) | (rule->has_top ? TRAIT_TOP : 0) |
                     (rule->has_top && !rule->slippery ? TRAIT_GRIP : 0) |
                     (rule->bounces ? TRAIT_BOUNCE : 0) | (rule->rings_out ? TRAIT_SPIKES : 0) |
                     (rule->carries < 0 ? TRAIT_CARRIES_LEFT : 0) |
                     (rule->carries > 0 ? TRAIT_CARRIES_RIGHT : 0) |
                     (rule->lifts ? TRAIT_LIFTS : 0));
}

Grid grid_make(const TileMap *map, const Tuning *tuning) {
    int32_t crumbled = int_max(map->crumbled_columns, 0);
    Grid grid = {
        .standing = {crumbled, map->width - 1 - crumbled},
        .map = map,
        .tuning = tuning,
        .width = map->width * tuning->tile_size,
        .height = map->height * tuning->tile_size,
        .reciprocal = ((uint64_t)1 << RECIPROCAL_BITS) / (uint64_t)tuning->tile_size + 1,
    };
    for (int tile = 0; tile < TILE_COUNT; tile++) grid.traits[tile] = traits_of(&TILE_RULES[tile]);
    return grid;
}

/* The cell that holds a coordinate. Any before the map gives -1, and any from `extent` on gives the
 * first cell past the map. */
static inline int32_t cell_at(const Grid *grid, Fixed at, Fixed extent) {
    uint64_t scaled = (uint64_t)(uint32_t)int_min(at, extent) * grid->reciprocal;
    return at < 0 ? -1 : (int32_t)(scaled >> RECIPROCAL_BITS);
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

/* A box is rarely over three cells long, and those are read without a branch. */
static inline unsigned traits_along(const Grid *grid, int32_t origin, int32_t stride, Span span) {
    const uint8_t *cells = grid->map->cells;
    unsigned traits = grid->traits[cells[origin + span.first * stride]] |
                      grid->traits[cells[origin + int_min(span.first + 1, span.last) * stride]] |
                      grid->traits[cells[origin + span.last * stride]];
    for (int32_t at = span.first + 2; at < span.last; at++)
        traits |= grid->traits[cells[origin + at * stride]];
    return traits;
}

static inline Span standing_part(const Grid *grid, Span columns) {
    return (Span){int_max(columns.first, grid->standing.first),
                  int_min(columns.last, grid->standing.last)};
}

static inline Span part_on_map(const Grid *grid, Span rows) {
    return (Span){int_max(rows.first, 0), int_min(rows.last, grid->map->height - 1)};
}

/* Unlike traits_in_column, this leaves out the side walls. */
static inline unsigned traits_in_row(const Grid *grid, int32_t row, Span columns) {
    columns = standing_part(grid, columns);
    if (row < 0 || row >= grid->map->height || columns.first > columns.last) return 0;
    return traits_along(grid, row * grid->map->width, 1, columns);
}

static inline unsigned traits_in_column(const Grid *grid, int32_t column, Span rows) {
    const TileMap *map = grid->map;
    if (column < grid->standing.first || column > grid->standing.last)
        return map->walls && (column < 0 || column >= map->width) ? TRAIT_SOLID : 0;
    rows = part_on_map(grid, rows);
    return rows.first <= rows.last ? traits_along(grid, column, map->width, rows) : 0;
}

/* Under a tuning with tiny tiles a box covers thousands of cells, too many to look up one by one. A
 * row is nearly always of one kind or like the row above, and the C library sees both at a stroke.
 */
static unsigned traits_of_large_box(const Grid *grid, Span columns, Span rows) {
    size_t width = (size_t)grid->map->width, count = (size_t)(columns.last - columns.first) + 1;
    unsigned traits = 0;
    for (int32_t row = rows.first; row <= rows.last; row++) {
        const uint8_t *cells = grid->map->cells + (size_t)row * width + (size_t)columns.first;
        if (memcmp(cells, cells + 1, count - 1) == 0) {
            traits |= grid->traits[cells[0]];
        } else if (row == rows.first || memcmp(cells, cells - width, count) != 0) {
            for (int tile = 0; tile < TILE_COUNT; tile++)
                if (grid->traits[tile] & ~traits && memchr(cells, tile, count))
                    traits |= grid->traits[tile];
        }
    }
    return traits;
}

unsigned grid_traits_within(const Grid *grid, Fixed x, Fixed y) {
    Span columns = grid_columns(grid, x);
    Span rows = grid_rows(grid, y);
    const TileMap *map = grid->map;
    unsigned traits =
        map->walls && (columns.first < 0 || columns.last >= map->width) ? TRAIT_SOLID : 0;
    columns = standing_part(grid, columns);
    rows = part_on_map(grid, rows);
    if (columns.first > columns.last || rows.first > rows.last) return traits;
    if (columns.last - columns.first >= LARGE_BOX_COLUMNS)
        return traits | traits_of_large_box(grid, columns, rows);
    traits |= traits_along(grid, columns.first, map->width, rows) |
              traits_along(grid, columns.last, map->width, rows);
    for (int32_t column = columns.first + 1; column < columns.last; column++)
        traits |= traits_along(grid, column, map->width, rows);
    return traits;
}

static inline unsigned traits_below(const Grid *grid, Span columns, Fixed y) {
    Fixed feet = y + grid->tuning->body_height;
    int32_t row = row_at(grid, feet);
    if (row * grid->tuning->tile_size != feet) return 0;
    return traits_in_row(grid, row, columns) &
           (TRAIT_TOP | TRAIT_GRIP | TRAIT_BOUNCE | TRAIT_CARRIES_LEFT | TRAIT_CARRIES_RIGHT);
}

unsigned grid_traits_underfoot(const Grid *grid, Fixed x, Fixed y) {
    return traits_below(grid, grid_columns(grid, x), y);
}

bool grid_has_floor_at(const Grid *grid, Fixed x, Fixed y) {
    int32_t column = column_at(grid, x);
    return traits_below(grid, (Span){column, column}, y) != 0;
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
        unsigned traits = traits_in_column(grid, column, grid_rows(grid, y));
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
        unsigned traits = traits_in_row(grid, row, grid_columns(grid, x));
        Fixed to_face = distance_to(grid, row, edge, side);
        unsigned stops = side < 0 || (drops && to_face == 0) ? TRAIT_SOLID : TRAIT_TOP;
        if (traits & stops) return (Reach){to_face, int_min(reach.safe, to_face)};
        if (traits & TRAIT_SPIKES) reach.safe = int_min(reach.safe, to_face);
    }
    return reach;
}

static inline bool is_flush(const Grid *grid, Fixed edge, Fixed y, int32_t side) {
    int32_t column = column_at(grid, edge);
    return column * grid->tuning->tile_size == edge &&
           traits_in_column(grid, side > 0 ? column : column - 1, grid_rows(grid, y)) & TRAIT_SOLID;
}

Flush grid_flush(const Grid *grid, Fixed x, Fixed y) {
    return (Flush){is_flush(grid, x, y, -1), is_flush(grid, x + grid->tuning->body_width, y, 1)};
}

Fixed grid_lift_over(const Grid *grid, Fixed x, Fixed y, int32_t side, Fixed max_lift) {
    const Tuning *tuning = grid->tuning;
    int32_t ahead = column_at(grid, side > 0 ? x + tuning->body_width : x - 1);
    Fixed feet = y + tuning->body_height;
    for (int32_t row = row_at(grid, feet - 1); row >= 0; row--) {
        Fixed lift = feet - row * tuning->tile_size;
        if (lift > max_lift) break;
        if (traits_in_column(grid, ahead, grid_rows(grid, y - lift)) & TRAIT_SOLID) continue;
        return grid_reach_y(grid, x, y, -lift, false).free == lift ? lift : 0;
    }
    return 0;
}

/* The length of the shortest slide toward `side` that clears the ceiling, or 0. */
static Fixed slide_toward(const Grid *grid, Fixed x, Fixed y, int32_t side) {
    Span columns = grid_columns(grid, x);
    int32_t ceiling = row_at(grid, y - 1);
    Fixed trailing_edge = side > 0 ? x : x + grid->tuning->body_width;
    int32_t column = side > 0 ? columns.first : columns.last;
    for (; column >= columns.first && column <= columns.last; column += side) {
        Fixed slide = distance_to(grid, column + side, trailing_edge, side);
        if (slide > grid->tuning->head_nudge) break;
        if (traits_in_row(grid, ceiling, grid_columns(grid, x + side * slide)) & TRAIT_SOLID)
            continue;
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

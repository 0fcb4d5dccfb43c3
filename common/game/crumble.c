#include "game/crumble.h"

#include "game/terrain.h"

/* A column is marked for this long before it falls. */
enum { WARNING_S = 2 };

static int32_t count_bare_columns(const TileMap *map) {
    int32_t bare = map->width / 2;
    for (int32_t row = 0; row < map->height; row++)
        for (int32_t column = 0; column < bare; column++)
            if (tile_rule_at(map, column, row)->has_top ||
                tile_rule_at(map, map->width - 1 - column, row)->has_top)
                bare = column;
    return bare;
}

Crumble crumble_plan(const TileMap *map, int32_t start_s, int32_t span_s) {
    return (Crumble){start_s, int_max(span_s, 1), count_bare_columns(map)};
}

static int32_t columns_gone(const Crumble *crumble, const TileMap *map, int32_t elapsed_s) {
    if (elapsed_s <= int_max(crumble->start_s, WARNING_S)) return 0;
    int32_t columns = (map->width + 1) / 2 - crumble->bare_columns;
    int32_t done_s = int_min(elapsed_s - crumble->start_s, crumble->span_s);
    return crumble->bare_columns + (int32_t)((int64_t)columns * done_s / crumble->span_s);
}

void crumble_apply(const Crumble *crumble, int32_t elapsed_s, TileMap *map, MatchStatus *status) {
    map->crumbled_columns = columns_gone(crumble, map, elapsed_s);
    status->doomed_columns = columns_gone(crumble, map, elapsed_s + WARNING_S);
}

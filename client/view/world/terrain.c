#include "view/world/terrain.h"

#include "game/hill.h"
#include "game/modes/modes.h"
#include "view/art/tile_art.h"
#include "view/draw/motion.h"
#include "view/draw/theme.h"

static bool tile_rect_holds(TileRect rect, int32_t column, int32_t row, int32_t margin) {
    return column >= rect.column - margin && column < rect.column + rect.width + margin &&
           row >= rect.row - margin && row < rect.row + rect.height + margin;
}

static void add_to_hills(Terrain *terrain, int32_t column, int32_t row) {
    for (TileRect *hill = terrain->hills; hill < terrain->hills + terrain->hill_count; hill++) {
        if (!tile_rect_holds(*hill, column, row, 2)) continue;
        int32_t end = int_max(hill->column + hill->width, column + 1);
        hill->column = int_min(hill->column, column);
        hill->width = end - hill->column;
        hill->height = row + 1 - hill->row;
        return;
    }
    if (terrain->hill_count < TERRAIN_MAX_HILLS)
        terrain->hills[terrain->hill_count++] = (TileRect){column, row, 1, 1};
}

Terrain terrain_survey(const TileMap *map, Backdrop backdrop) {
    Terrain terrain = {.backdrop = backdrop_of(map, backdrop)};
    bool all_known = true;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        if (map->cells[i] == TILE_HILL) add_to_hills(&terrain, i % map->width, i / map->width);
        all_known = all_known && map->cells[i] < TILE_COUNT;
    }
    if (all_known) terrain.stand_in = hill_stand_in(map);
    if (terrain.hill_count == 0 && terrain.stand_in.width > 0)
        terrain.hills[terrain.hill_count++] = terrain.stand_in;
    return terrain;
}

static Rect cells_box(const Shot *shot, TileRect cells) {
    return (Rect){(float)cells.column * shot->tile, (float)cells.row * shot->tile,
                  (float)cells.width * shot->tile, (float)cells.height * shot->tile};
}

Rect terrain_hill_box(const Terrain *terrain, const Shot *shot, int32_t hill) {
    return cells_box(shot, terrain->hills[hill]);
}

/* With a cell to spare on each side, for trim. */
static TileRect cells_in_view(const Lens *lens, const Shot *shot) {
    Rect seen = lens_visible(lens);
    return (TileRect){(int32_t)floorf(seen.x / shot->tile) - 1,
                      (int32_t)floorf(seen.y / shot->tile) - 1, (int32_t)(seen.w / shot->tile) + 4,
                      (int32_t)(seen.h / shot->tile) + 4};
}

static bool is_doomed(const Shot *shot, int32_t column) {
    int32_t from_edge = int_min(column, shot->map.width - 1 - column);
    return from_edge >= 0 && from_edge < shot->status->doomed_columns;
}

static void draw_tile(const Terrain *terrain, Painter *painter, const Lens *lens, const Shot *shot,
                      TileRect cell, double seconds) {
    TileLook look =
        tile_look_at(&shot->map, cell.column, cell.row, terrain->backdrop, lens->tile_pixels);
    Rect box = lens_rect(lens, cells_box(shot, cell));
    Point at = {box.x, box.y};
    if (tile_is_animated((Tile)look.tile))
        look.variant = cycle_frame(seconds * TILE_CYCLES_PER_S, TILE_FRAMES);
    if (is_doomed(shot, cell.column)) {
        look.doom =
            (int32_t)lroundf(float_mix(1, TILE_MAX_DOOM, 0.5F + 0.5F * cycle_wave(seconds * 2)));
        at.y += roundf(box.h * 0.04F * cycle_wave(seconds * 11 + cell.column * 0.4));
    } else if (tile_has_trim(&look)) {
        lens_blit(lens, painter, painter_sprite(painter, tile_sketch_trim, &look, sizeof look), at);
    }
    lens_blit(lens, painter, painter_sprite(painter, tile_sketch, &look, sizeof look), at);
}

Color terrain_hill_color(const Shot *shot, double seconds) {
    const MatchStatus *status = shot->status;
    if (status->hill_contested) return cycle_frame(seconds * 1.5, 2) ? THEME.warning : THEME.text;
    if (status->hill_holder.team != TEAM_NONE) return theme_team_color(status->hill_holder.team);
    if (status->hill_holder.slot != NO_SLOT) return shot->hill_holder_color;
    return THEME.accent;
}

static bool is_hill(const Terrain *terrain, const Shot *shot, int32_t column, int32_t row) {
    return tilemap_at(&shot->map, column, row) == TILE_HILL ||
           tile_rect_holds(terrain->stand_in, column, row, 0);
}

/* A glow, a mote that rises through it, and a dash of the border on each free side. */
static void draw_hill_cell(const Terrain *terrain, Painter *painter, const Lens *lens,
                           const Shot *shot, TileRect cell, double seconds) {
    Rect box = lens_rect(lens, cells_box(shot, cell));
    Color color = terrain_hill_color(shot, seconds);
    blit_fill(painter, box, color_faded(color, 0.36F + 0.05F * cycle_wave(seconds * 0.6)));
    color = color_lit(color, 0.45F);
    float line = fmaxf(roundf(box.w * 0.1F), 1), gap = box.w * 0.2F, dash = box.w - 2 * gap;
    float rise = cycle_share(seconds * 0.5 + cell.column * 0.618);
    float across = 0.2F + 0.6F * cycle_share(cell.column * 0.37);
    blit_fill(painter,
              (Rect){box.x + box.w * across, box.y + (box.h - line) * (1 - rise), line, line},
              color_faded(THEME.text, 0.7F));
    if (!is_hill(terrain, shot, cell.column, cell.row - 1))
        blit_fill(painter, (Rect){box.x + gap, box.y, dash, line}, color);
    if (!is_hill(terrain, shot, cell.column - 1, cell.row))
        blit_fill(painter, (Rect){box.x, box.y + gap, line, dash}, color);
    if (!is_hill(terrain, shot, cell.column + 1, cell.row))
        blit_fill(painter, (Rect){box.x + box.w - line, box.y + gap, line, dash}, color);
}

typedef struct {
    float pixels;
    Color color;
} Crown;

static bool make_crown(Sketch *sketch, const void *recipe) {
    const Crown *crown = recipe;
    float scale = crown->pixels / 20;
    if (!sketch_open(sketch, (Rect){-12, -11, 24, 20}, transform_scale(scale, scale))) return false;
    for (int pass = 0; pass < 2; pass++) {
        Color color = pass ? crown->color : THEME.ink;
        float grow = pass ? 0 : 1.4F;
        for (int prong = -1; prong <= 1; prong++) {
            float x = (float)prong;
            Point tip = {8 * x, prong ? -4.5F : -7};
            sketch_fill(sketch,
                        shape_triangle(tip, (Point){2 * x - 4, 5.5F}, (Point){2 * x + 4, 5.5F},
                                       0.8F + grow),
                        color);
            sketch_fill(sketch, shape_circle(tip, 1.8F + grow), color);
        }
    }
    sketch_fill(sketch, shape_box((Rect){-6.6F, 3.6F, 13.2F, 2.7F}, 0.8F),
                color_shaded(crown->color, 0.25F));
    return true;
}

void paint_crown(Painter *painter, Point middle, float size, Color color) {
    Crown crown = {roundf(size * painter_scale(painter)), color};
    blit(painter, painter_sprite(painter, make_crown, &crown, sizeof crown),
         painter_pixel(painter, middle), UNTINTED);
}

static void draw_hill_emblems(const Terrain *terrain, Painter *painter, const Lens *lens,
                              const Shot *shot, double seconds) {
    float scale = painter_scale(painter);
    float size = fmaxf(1.3F * (float)lens->tile_pixels / scale, 20);
    for (int32_t hill = 0; hill < terrain->hill_count; hill++) {
        Rect box = lens_rect(lens, terrain_hill_box(terrain, shot, hill));
        float lift = size * (1.5F + 0.1F * cycle_wave(seconds * 0.5));
        paint_crown(painter, (Point){rect_middle(box).x / scale, box.y / scale - lift}, size,
                    terrain_hill_color(shot, seconds));
    }
}

void terrain_draw(const Terrain *terrain, Painter *painter, const Lens *lens, const Shot *shot,
                  double seconds) {
    TileRect view = cells_in_view(lens, shot);
    bool has_hill = mode_rules(shot->status->mode)->has_hill && !shot->status->sudden_death;
    for (int32_t row = view.row; row < view.row + view.height; row++) {
        for (int32_t column = view.column; column < view.column + view.width; column++) {
            TileRect cell = {column, row, 1, 1};
            if (has_hill && is_hill(terrain, shot, column, row))
                draw_hill_cell(terrain, painter, lens, shot, cell, seconds);
            if (tile_shown_at(&shot->map, column, row) != TILE_EMPTY)
                draw_tile(terrain, painter, lens, shot, cell, seconds);
        }
    }
    if (has_hill) draw_hill_emblems(terrain, painter, lens, shot, seconds);
}

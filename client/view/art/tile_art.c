#include "view/art/tile_art.h"

#include "sim/fixed.h"
#include "view/draw/motion.h"
#include "view/draw/theme.h"

/* A cell is drawn as a square of this side. */
enum { SIDE = 20, VARIANTS = 8, CORNER_RADIUS = 6 };

enum {
    UP = 1 << 0,
    RIGHT = 1 << 1,
    DOWN = 1 << 2,
    LEFT = 1 << 3,
    UP_RIGHT = 1 << 4,
    DOWN_RIGHT = 1 << 5,
    DOWN_LEFT = 1 << 6,
    UP_LEFT = 1 << 7,
};

/* In the order of the bits. */
static const int32_t NEIGHBOURS[8][2] = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                                         {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};

static const Color ICE_CORE = HEX_RGB(0x9BD8CE), STEEL = HEX_RGB(0xE4E6F5);

Tile tile_shown_at(const TileMap *map, int32_t column, int32_t row) {
    if (map->walls && (column < 0 || column >= map->width)) return TILE_SOLID;
    Tile tile = tilemap_at(map, column, int_min(row, map->height - 1));
    if (tile >= TILE_COUNT || !tile_is_terrain(tile)) return TILE_EMPTY;
    bool is_ground = TILE_RULES[tile].solid && !TILE_RULES[tile].bounces;
    return row < map->height || is_ground ? tile : TILE_EMPTY;
}

TileLook tile_look_at(const TileMap *map, int32_t column, int32_t row, Backdrop backdrop,
                      int32_t pixels) {
    Tile tile = tile_shown_at(map, column, row);
    TileLook look = {.pixels = pixels, .backdrop = (int32_t)backdrop, .tile = (int32_t)tile};
    for (int i = 0; i < 8; i++) {
        Tile other = tile_shown_at(map, column + NEIGHBOURS[i][0], row + NEIGHBOURS[i][1]);
        look.joined |= (uint32_t)TILE_RULES[other].solid << i;
        if (i < 4) look.alike |= (uint32_t)(other == tile) << i;
    }
    if (TILE_RULES[tile].solid)
        look.variant = (int32_t)(rng_mix((uint64_t)column * 4099 + (uint64_t)row) % VARIANTS);
    return look;
}

Color tile_color(Tile tile, Backdrop backdrop) {
    uint32_t color = TILE_RULES[tile].color;
    return color != 0 ? HEX_COLOR(color) : PALETTES[backdrop].rock;
}

static Color color_of(const TileLook *look) {
    return tile_color((Tile)look->tile, (Backdrop)look->backdrop);
}

/* The outline's thickness: a whole number of pixels, so that it is crisp. */
static float edge_of(const TileLook *look) {
    float pixels = (float)look->pixels;
    return fmaxf(roundf(pixels * 0.06F), pixels >= 8 ? 1 : 0.5F) * SIDE / pixels;
}

/* The cell's square, inset on its open sides. On joined sides it runs on past the cell, so that no
 * outline shows between neighbours. */
static Shape block(uint32_t joined, float inset, float radius) {
    float left = joined & LEFT ? -SIDE : inset, right = joined & RIGHT ? 2 * SIDE : SIDE - inset;
    float top = joined & UP ? -SIDE : inset, bottom = joined & DOWN ? 2 * SIDE : SIDE - inset;
    return shape_box((Rect){left, top, right - left, bottom - top}, radius);
}

/* Carries a band of the outline round each corner where the shape turns inward. */
static void sketch_inner_corners(Sketch *sketch, uint32_t joined, float radius, Color color) {
    for (int i = 0; i < 4; i++) {
        uint32_t sides = 1U << i | 1U << (i + 1) % 4;
        if ((joined & sides) != sides || joined & 1U << (i + 4)) continue;
        Point corner = {NEIGHBOURS[i + 4][0] > 0 ? SIDE : 0, NEIGHBOURS[i + 4][1] > 0 ? SIDE : 0};
        sketch_fill(sketch, shape_circle(corner, radius), color);
    }
}

/* Returns the inside of the outline. */
static Shape sketch_block(Sketch *sketch, const TileLook *look, Color rim, Color core) {
    const float band = 4.6F;
    float edge = edge_of(look);
    Shape inside = block(look->joined, edge, CORNER_RADIUS - edge);
    sketch_fill(sketch, block(look->joined, 0, CORNER_RADIUS), THEME.ink);
    sketch_fill(sketch, inside, rim);
    sketch_fill(sketch, block(look->joined, band, 3), core);
    sketch_inner_corners(sketch, look->joined, band, rim);
    sketch_inner_corners(sketch, look->joined, edge, THEME.ink);
    return inside;
}

static void sketch_turf(Sketch *sketch, Shape inside, float drop, Color color) {
    sketch_fill_within(sketch, shape_box((Rect){-1, 0, SIDE + 2, 5.2F + drop}, 0), inside, color);
    for (int i = 0; i < 3; i++) {
        Point middle = {SIDE / 6.0F * (float)(2 * i + 1), 4.6F + drop};
        sketch_fill_within(sketch, shape_ellipse(middle, 3.5F, i == 1 ? 3.4F : 2.6F), inside,
                           color);
    }
}

static void sketch_rock(Sketch *sketch, const TileLook *look) {
    static const Rect STONES[VARIANTS][2] = {
        [0] = {{5, 9, 8, 4.5F}},     [1] = {{9, 10, 6, 4}, {5.5F, 6, 3, 2.4F}},
        [3] = {{6, 11, 4, 3}},       [5] = {{5, 6, 9, 5}, {11, 12.5F, 4, 2.6F}},
        [6] = {{11, 8, 3.4F, 2.6F}},
    };
    const Palette *palette = &PALETTES[look->backdrop];
    Shape inside = sketch_block(sketch, look, palette->rock, palette->rock_core);
    for (int i = 0; i < 2 && STONES[look->variant][i].w > 0; i++)
        sketch_fill(sketch, shape_box(STONES[look->variant][i], 2),
                    color_mix(palette->rock_core, palette->rock, 0.42F));
    if (look->joined & UP) return;
    sketch_turf(sketch, inside, 1.7F, color_shaded(palette->rock_core, 0.3F));
    sketch_turf(sketch, inside, 0, palette->turf);
    sketch_fill_within(sketch, shape_box((Rect){-1, 0, SIDE + 2, edge_of(look) + 1.6F}, 0), inside,
                       color_lit(palette->turf, 0.45F));
}

/* A line where the tile meets a solid of another kind. */
static void sketch_borders(Sketch *sketch, const TileLook *look, Color color) {
    float edge = edge_of(look);
    const Rect borders[4] = {{0, 0, SIDE, edge},
                             {SIDE - edge, 0, edge, SIDE},
                             {0, SIDE - edge, SIDE, edge},
                             {0, 0, edge, SIDE}};
    for (int i = 0; i < 4; i++)
        if (look->joined & ~look->alike & 1U << i)
            sketch_fill(sketch, shape_box(borders[i], 0), color);
}

static void sketch_ice(Sketch *sketch, const TileLook *look) {
    Color rim = color_of(look);
    Color core = look->tile == TILE_ICE ? ICE_CORE : color_shaded(rim, 0.25F);
    Shape inside = sketch_block(sketch, look, rim, core);
    Color glint = color_lit(rim, 0.35F);
    if (look->variant % 3 == 0)
        sketch_fill(sketch, shape_stroke((Point){6.5F, 14}, (Point){12, 7.5F}, 1.9F), glint);
    if (look->variant % 2 == 0)
        sketch_fill(sketch, shape_stroke((Point){11.5F, 13.5F}, (Point){14, 10.5F}, 1.1F), glint);
    if (!(look->joined & UP))
        sketch_fill_within(sketch, shape_box((Rect){-1, 0, SIDE + 2, edge_of(look) + 1.8F}, 0),
                           inside, HEX_COLOR(0xFFFFFF));
    sketch_borders(sketch, look, THEME.ink);
}

static void sketch_spring(Sketch *sketch, const TileLook *look) {
    float edge = edge_of(look);
    Shape inside = sketch_block(sketch, look, THEME.control, THEME.control);
    for (int turn = 0; turn < 4; turn++) {
        float y = 8 + 2.7F * (float)turn, from = turn % 2 ? 15 : 5;
        sketch_fill(sketch, shape_stroke((Point){from, y}, (Point){SIDE - from, y + 2.7F}, 1.9F),
                    turn % 2 ? THEME.text_dim : STEEL);
    }
    sketch_fill_within(sketch, shape_box((Rect){-1, 0, SIDE + 2, 7.5F + edge}, 0), inside,
                       THEME.ink);
    sketch_fill_within(sketch, shape_box((Rect){-1, 0, SIDE + 2, 7.5F}, 0), inside, color_of(look));
    sketch_fill(sketch, shape_stroke((Point){7, 5.6F}, (Point){10, 3.2F}, 1.5F), THEME.text);
    sketch_fill(sketch, shape_stroke((Point){13, 5.6F}, (Point){10, 3.2F}, 1.5F), THEME.text);
    sketch_borders(sketch, look, THEME.ink);
}

static void sketch_plank(Sketch *sketch, const TileLook *look) {
    const float thickness = 8;
    Color wood = color_of(look);
    float edge = edge_of(look);
    uint32_t goes_on = look->alike | look->joined;
    float left = goes_on & LEFT ? -SIDE : 0, right = goes_on & RIGHT ? 2 * SIDE : SIDE;
    Rect plank = {left, 0, right - left, thickness};
    Shape inside = shape_box(rect_inset(plank, edge), 3.5F - edge);
    sketch_fill(sketch, shape_box(plank, 3.5F), THEME.ink);
    sketch_fill(sketch, inside, wood);
    sketch_fill_within(sketch, shape_box((Rect){-1, 5.2F, SIDE + 2, 3}, 0), inside,
                       look->tile == TILE_ONE_WAY ? HEX_COLOR(0xC07F4E)
                                                  : color_shaded(wood, 0.25F));
    sketch_fill_within(sketch, shape_box((Rect){-1, 0, SIDE + 2, edge + 1.1F}, 0), inside,
                       color_lit(wood, 0.45F));
    Color grain = HEX_COLOR(0x8F5A43);
    if (goes_on & LEFT)
        sketch_fill_within(sketch, shape_box((Rect){0, 0, edge, 8}, 0), inside, grain);
    sketch_fill(sketch, shape_circle((Point){4.4F, 3.9F}, 0.75F), grain);
    sketch_fill(sketch, shape_circle((Point){16.2F, 3.9F}, 0.75F), grain);
}

static void sketch_spike(Sketch *sketch, Point tip, Point left, Point right, float edge,
                         Color color) {
    Shape spike = shape_triangle(tip, left, right, 0.2F);
    sketch_edged(sketch, spike, STEEL, edge, THEME.ink);
    Point foot = {(left.x + right.x) / 2, (left.y + right.y) / 2};
    sketch_fill(sketch, shape_triangle(tip, foot, right, 0), THEME.text_dim);
    sketch_fill_within(sketch, shape_circle(tip, 6), spike, color);
}

/* Spikes point away from a solid neighbour. With no such neighbour they are drawn as a mine. */
static void sketch_spikes(Sketch *sketch, const TileLook *look) {
    const Point middle = {SIDE / 2.0F, SIDE / 2.0F};
    float edge = edge_of(look);
    Transform upright = sketch->transform;
    uint32_t held = look->joined;
    if (!(held & (UP | RIGHT | DOWN | LEFT))) {
        for (int i = 0; i < 8; i++) {
            sketch->transform =
                transform_then(transform_turn(middle, TURN * (float)i / 8), upright);
            sketch_edged(sketch,
                         shape_triangle((Point){10, 1.6F}, (Point){8, 6}, (Point){12, 6}, 0), STEEL,
                         edge, THEME.ink);
        }
        sketch_edged(sketch, shape_circle(middle, 4.4F), color_of(look), edge, THEME.ink);
        return;
    }
    float turns = held & DOWN ? 0 : held & UP ? 0.5F : held & LEFT ? 0.25F : 0.75F;
    sketch->transform = transform_then(transform_turn(middle, TURN * turns), upright);
    for (int i = 0; i < 2; i++) {
        float x = 5 + 10 * (float)i;
        sketch_spike(sketch, (Point){x, 2}, (Point){x - 4, 21}, (Point){x + 4, 21}, edge,
                     color_of(look));
    }
}

static void sketch_cracks(Sketch *sketch, const TileLook *look) {
    static const Point CRACK[] = {{9, 1}, {12, 6}, {8, 10}, {12.5F, 14}, {10, 19}};
    int bends = TILE_RULES[look->tile].solid ? 4 : 1;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < bends; i++) {
            Point from = CRACK[i], to = CRACK[i + 1];
            if (look->variant % 2) from.x = SIDE - from.x, to.x = SIDE - to.x;
            sketch_fill(sketch, shape_stroke(from, to, pass ? 1.1F : 2.8F),
                        pass ? THEME.accent : THEME.ink);
        }
    }
}

static void sketch_plain_block(Sketch *sketch, const TileLook *look) {
    sketch_block(sketch, look, color_of(look), color_shaded(color_of(look), 0.25F));
    sketch_borders(sketch, look, THEME.ink);
}

/* Bodies pass through it, so it is faint and has no outline. */
static void sketch_haze(Sketch *sketch, const TileLook *look) {
    sketch_fill(sketch, block(look->alike, 1, CORNER_RADIUS), color_faded(color_of(look), 0.4F));
}

/* A steel housing with a turning wheel, under a belt whose arrows run the way that it carries. */
static void sketch_conveyor(Sketch *sketch, const TileLook *look) {
    float edge = edge_of(look), side = (float)TILE_RULES[look->tile].carries;
    float phase = side * (float)look->variant / TILE_FRAMES;
    Shape inside = sketch_block(sketch, look, HEX_COLOR(0x6B7290), HEX_COLOR(0x565C7A));
    const Point hub = {SIDE / 2.0F, 14.2F};
    sketch_edged(sketch, shape_circle(hub, 3.3F), STEEL, edge * 0.7F, THEME.ink);
    for (int spoke = 0; spoke < 4; spoke++) {
        Point end = point_at_angle(hub, TURN * (phase + (float)spoke) / 4, 2.5F);
        sketch_fill(sketch, shape_stroke(hub, end, 0.9F), THEME.ink);
    }
    sketch_fill_within(sketch, shape_box((Rect){-1, 0, SIDE + 2, 9.4F}, 0), inside, THEME.ink);
    for (int arrow = -2; arrow <= 3; arrow++) {
        float x = SIDE * (phase + (float)arrow / 2);
        Point tip = {x + 1.8F * side, 4.9F};
        for (int arm = -1; arm <= 1; arm += 2) {
            Point tail = {x - 1.4F * side, tip.y + 2.3F * (float)arm};
            sketch_fill_within(sketch, shape_stroke(tail, tip, 2), inside, color_of(look));
        }
    }
    sketch_borders(sketch, look, THEME.ink);
}

/* A pale column of air, in which an arrow and two streaks rise. They run on from cell to cell. */
static void sketch_updraft(Sketch *sketch, const TileLook *look) {
    Color air = color_of(look);
    Shape column = block(look->alike, 0.5F, CORNER_RADIUS);
    sketch_fill(sketch, column, color_faded(air, 0.2F));
    for (int cell = -1; cell <= 1; cell++) {
        float y = SIDE * ((float)cell + 1 - (float)look->variant / TILE_FRAMES);
        for (int arm = -1; arm <= 1; arm += 2) {
            float x = 10 + 7 * (float)arm, top = y - 9 + 4 * (float)arm;
            sketch_fill_within(
                sketch,
                shape_stroke((Point){10, y - 3}, (Point){10 + 3.4F * (float)arm, y + 0.6F}, 1.5F),
                column, air);
            sketch_fill_within(sketch, shape_stroke((Point){x, top}, (Point){x, top + 7}, 0.9F),
                               column, color_faded(air, 0.6F));
        }
    }
}

typedef void TileArt(Sketch *sketch, const TileLook *look);

/* A tile with no art of its own takes the shape that tells its rules, in its own colour. */
static TileArt *art_of(Tile tile) {
    static TileArt *const OWN_ART[TILE_COUNT] = {
        [TILE_SOLID] = sketch_rock,
        [TILE_CONVEYOR_LEFT] = sketch_conveyor,
        [TILE_CONVEYOR_RIGHT] = sketch_conveyor,
        [TILE_UPDRAFT] = sketch_updraft,
    };
    const TileRule *rule = &TILE_RULES[tile];
    if (OWN_ART[tile]) return OWN_ART[tile];
    if (rule->rings_out) return sketch_spikes;
    if (!rule->solid) return rule->has_top ? sketch_plank : sketch_haze;
    if (rule->bounces) return sketch_spring;
    return rule->slippery ? sketch_ice : sketch_plain_block;
}

static bool open_cell(Sketch *sketch, const TileLook *look, Rect bounds) {
    float scale = (float)look->pixels / SIDE;
    return sketch_open(sketch, bounds, transform_scale(scale, scale));
}

bool tile_sketch(Sketch *sketch, const void *recipe) {
    const TileLook *look = recipe;
    if (!open_cell(sketch, look, (Rect){0, 0, SIDE, SIDE})) return false;
    if (tile_is_terrain((Tile)look->tile)) art_of((Tile)look->tile)(sketch, look);
    if (look->doom == 0) return true;
    sketch_wash(sketch, color_faded(HEX_COLOR(0xF5281E), 0.25F + 0.14F * (float)look->doom));
    if (!TILE_RULES[look->tile].rings_out) sketch_cracks(sketch, look);
    return true;
}

static bool has_flat_side(const TileLook *look, uint32_t side) {
    return (look->joined & (side | LEFT | RIGHT)) == (LEFT | RIGHT);
}

bool tile_has_trim(const TileLook *look) {
    return (look->tile == TILE_SOLID || look->tile == TILE_ICE) && look->variant < 5 &&
           (has_flat_side(look, UP) || has_flat_side(look, DOWN));
}

static void sketch_plants(Sketch *sketch, const TileLook *look) {
    const Palette *palette = &PALETTES[look->backdrop];
    float x = 5 + 2.5F * (float)look->variant;
    Color leaf = color_shaded(palette->turf, 0.15F);
    if (look->variant == 0) {
        sketch_fill(sketch, shape_stroke((Point){x, 0}, (Point){x + 0.6F, -4.5F}, 0.9F), leaf);
        for (int petal = 0; petal < 5; petal++) {
            Point at = point_at_angle((Point){x + 0.6F, -5.4F}, TURN * (float)petal / 5, 1.4F);
            sketch_fill(sketch, shape_circle(at, 1.05F), palette->flower);
        }
        sketch_fill(sketch, shape_circle((Point){x + 0.6F, -5.4F}, 0.9F), THEME.warning);
        return;
    }
    for (int blade = -1; blade <= 1 && look->variant % 2; blade++) {
        Point tip = {x + 2.6F * (float)blade, blade ? -2.9F : -4.4F};
        float root = x + 1.1F * (float)blade;
        sketch_fill(sketch,
                    shape_triangle(tip, (Point){root - 0.7F, 0}, (Point){root + 0.7F, 0}, 0.2F),
                    leaf);
    }
}

static void sketch_hangers(Sketch *sketch, const TileLook *look) {
    float x = 15 - 2.5F * (float)look->variant, length = 4 + 1.7F * (float)(look->variant * 3 % 5);
    if (look->tile == TILE_ICE || look->backdrop == BACKDROP_AURORA) {
        sketch_fill(sketch,
                    shape_triangle((Point){x - 1.7F, SIDE}, (Point){x + 1.7F, SIDE},
                                   (Point){x, SIDE + length}, 0.2F),
                    color_faded(tile_color(TILE_ICE, BACKDROP_AURORA), 0.8F));
        return;
    }
    Color vine = color_shaded(PALETTES[look->backdrop].turf, 0.4F);
    sketch_fill(sketch, shape_stroke((Point){x, SIDE}, (Point){x, SIDE + length}, 0.8F), vine);
    for (int leaf = 1; 2.6F * (float)leaf < length + 1; leaf++) {
        Point at = {x + (leaf % 2 ? 1.2F : -1.2F), SIDE + 2.6F * (float)leaf};
        sketch_fill(sketch, shape_ellipse(at, 1.5F, 1), vine);
    }
}

bool tile_sketch_trim(Sketch *sketch, const void *recipe) {
    const TileLook *look = recipe;
    if (!open_cell(sketch, look, (Rect){0, -10, SIDE, SIDE + 24})) return false;
    if (has_flat_side(look, UP) && look->tile == TILE_SOLID) sketch_plants(sketch, look);
    if (has_flat_side(look, DOWN)) sketch_hangers(sketch, look);
    return true;
}

#include "view/art/sky.h"

#include "view/art/sky_art.h"
#include "view/draw/motion.h"

/* In the lengths of sky_art.h. */
enum {
    RANGE_PERIOD = 1150,
    NEAR_FOOT = 690,
    FRONT_GAP = 14,
    DRIFTER_COUNT = 5,
    DRIFTER_MARGIN = 150
};

static const float MAX_LIFT = 0.4F;

typedef struct {
    float parallax; /* the share of the camera's travel that it shows */
    float wind;     /* a second */
} Drift;

static const Drift BACKCLOTH_DRIFT = {0.04F, 0};
static const Drift DRIFTS[RANGE_COUNT] = {
    [NEAR_ROW] = {0.16F, 0}, [NEAR_SWELLS] = {0.3F, 7}, [FRONT_SWELLS] = {1, 12}};

/* Each of the front swells is nearer than the last. Only those of cloud or lava move by themselves.
 */
static Drift drift_of(Backdrop backdrop, RangeId range) {
    float nearness = range > FRONT_SWELLS ? 1 + 0.15F * (float)(range - FRONT_SWELLS) : 1;
    Drift drift = DRIFTS[range > FRONT_SWELLS ? FRONT_SWELLS : range];
    return (Drift){drift.parallax * nearness,
                   LANDSCAPES[backdrop].flows ? drift.wind * nearness : 0};
}

static float sky_scale(const Painter *painter) {
    /* A sliver of a window would otherwise need thousands of repeats. */
    Rect output = painter_output(painter);
    return fmaxf(output.h, output.w / 8) / SKY_HEIGHT;
}

/* How many whole pixels a picture that repeats has moved left, from 0 to `period`. */
static float scroll(const Painter *painter, const Outlook *outlook, Drift drift, float period) {
    double moved = outlook->travel * SKY_HEIGHT * drift.parallax + outlook->seconds * drift.wind;
    return floorf(cycle_share(moved * sky_scale(painter) / period) * period);
}

/* What is at this height sinks as the camera climbs, and rises to stay behind a stage that ends
 * high on the screen. */
static float sunk(const Painter *painter, const Outlook *outlook, Drift drift, float y) {
    float risen =
        float_clamp(outlook->lift, 0, MAX_LIFT) * SKY_HEIGHT * (0.6F + 2.5F * drift.parallax);
    return roundf((y - risen + outlook->altitude * (15 + 300 * drift.parallax)) *
                  sky_scale(painter));
}

static Sprite piece_sprite(Painter *painter, const Outlook *outlook, SpriteMaker *make,
                           int32_t part, float period) {
    SkyPiece piece = {(int32_t)outlook->backdrop, part, sky_scale(painter), period};
    return painter_sprite(painter, make, &piece, sizeof piece);
}

static void fill_rows(Painter *painter, float top, float bottom, Color color) {
    blit_fill(painter, (Rect){0, top, painter_output(painter).w, bottom - top}, color);
}

static void draw_backcloth(Painter *painter, const Outlook *outlook, float bottom) {
    float scale = sky_scale(painter), top = sunk(painter, outlook, BACKCLOTH_DRIFT, 0);
    float period = fmaxf(painter_output(painter).w, ceilf(900 * scale));
    float left = -scroll(painter, outlook, BACKCLOTH_DRIFT, period);
    fill_rows(painter, 0, top, PALETTES[outlook->backdrop].zenith);
    for (int32_t part = 0; (float)part * PANEL_PIXELS < period; part++) {
        Sprite panel = piece_sprite(painter, outlook, sky_sketch_panel, part, period);
        blit(painter, panel, (Point){left, top}, UNTINTED);
        blit(painter, panel, (Point){left + period, top}, UNTINTED);
    }
    fill_rows(painter, top + roundf(BACKCLOTH_HEIGHT * scale), bottom,
              range_color(outlook->backdrop, FAR_SWELLS));
}

static void draw_range(Painter *painter, const Outlook *outlook, RangeId range, float foot,
                       float bottom) {
    float period = ceilf(RANGE_PERIOD * sky_scale(painter));
    float left = -scroll(painter, outlook, drift_of(outlook->backdrop, range), period);
    Sprite strip = piece_sprite(painter, outlook, sky_sketch_range, (int32_t)range, period);
    for (int32_t i = 0; left + (float)i * period < painter_output(painter).w; i++)
        blit(painter, strip, (Point){left + (float)i * period, foot}, UNTINTED);
    fill_rows(painter, foot, bottom, range_color(outlook->backdrop, range));
}

static void draw_drifters(Painter *painter, const Outlook *outlook) {
    static const float HEIGHTS[DRIFTER_COUNT] = {335, 165, 280, 125, 225};
    float margin = DRIFTER_MARGIN * sky_scale(painter);
    float period = painter_output(painter).w + 2 * margin;
    for (int32_t i = 0; i < DRIFTER_COUNT; i++) {
        Drift drift = {0.06F + 0.015F * (float)i, 2 + 1.3F * (float)i};
        float share =
            cycle_share(0.1 + 0.39 * i - scroll(painter, outlook, drift, period) / period);
        blit(painter, piece_sprite(painter, outlook, sky_sketch_drifter, i, 0),
             (Point){share * period - margin, sunk(painter, outlook, drift, HEIGHTS[i])}, UNTINTED);
    }
}

void sky_draw(Painter *painter, const Outlook *outlook) {
    /* The row stands in the swells, so the two sink together. */
    float foot = sunk(painter, outlook, DRIFTS[NEAR_ROW], NEAR_FOOT);
    draw_backcloth(painter, outlook, foot);
    draw_drifters(painter, outlook);
    draw_range(painter, outlook, NEAR_ROW, foot, foot);
    draw_range(painter, outlook, NEAR_SWELLS, foot, painter_output(painter).h);
}

void sky_draw_foreground(Painter *painter, const Outlook *outlook, float top) {
    float bottom = painter_output(painter).h, scale = sky_scale(painter);
    for (RangeId range = FRONT_SWELLS; range < RANGE_COUNT && top < bottom; range++) {
        float foot = roundf(top + 0.9F * range_height(outlook->backdrop, range) * scale);
        top = foot + FRONT_GAP * scale;
        /* Each is filled in only down to the next one's foot. */
        bool is_last = range + 1 == RANGE_COUNT || top >= bottom;
        float next_foot = top + range_height(outlook->backdrop, range + 1) * scale;
        draw_range(painter, outlook, range, foot, is_last ? bottom : next_foot);
    }
}

#include "view/art/sky.h"

#include "view/art/sky_art.h"
#include "view/draw/motion.h"

/* In the lengths of sky_art.h. */
enum { RANGE_PERIOD = 1150, NEAR_FOOT = 690, WISP_COUNT = 5, WISP_MARGIN = 150 };

typedef struct {
    float parallax; /* the share of the camera's travel that it shows */
    float wind;     /* a second */
} Drift;

static const Drift BACKCLOTH_DRIFT = {0.04F, 0};
static const Drift DRIFTS[RANGE_COUNT] = {
    [NEAR_PEAKS] = {0.16F, 0}, [NEAR_CLOUDS] = {0.3F, 7}, [FRONT_CLOUDS] = {1, 12}};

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

/* What is at this height sinks as the camera climbs. */
static float sunk(const Painter *painter, const Outlook *outlook, Drift drift, float y) {
    return roundf((y + outlook->altitude * (15 + 300 * drift.parallax)) * sky_scale(painter));
}

static Sprite piece_sprite(Painter *painter, const Outlook *outlook, SpriteMaker *make,
                           int32_t part, float period) {
    SkyPiece piece = {(int32_t)outlook->scenery, part, sky_scale(painter), period};
    return painter_sprite(painter, make, &piece, sizeof piece);
}

static void fill_rows(Painter *painter, float top, float bottom, Color color) {
    blit_fill(painter, (Rect){0, top, painter_output(painter).w, bottom - top}, color);
}

static void draw_backcloth(Painter *painter, const Outlook *outlook, float bottom) {
    float scale = sky_scale(painter), top = sunk(painter, outlook, BACKCLOTH_DRIFT, 0);
    float period = fmaxf(painter_output(painter).w, ceilf(900 * scale));
    float left = -scroll(painter, outlook, BACKCLOTH_DRIFT, period);
    fill_rows(painter, 0, top, PALETTES[outlook->scenery].zenith);
    for (int32_t part = 0; (float)part * PANEL_PIXELS < period; part++) {
        Sprite panel = piece_sprite(painter, outlook, sky_sketch_panel, part, period);
        blit(painter, panel, (Point){left, top}, UNTINTED);
        blit(painter, panel, (Point){left + period, top}, UNTINTED);
    }
    fill_rows(painter, top + roundf(BACKCLOTH_HEIGHT * scale), bottom,
              range_color(outlook->scenery, FAR_CLOUDS));
}

static void draw_range(Painter *painter, const Outlook *outlook, RangeId range, float foot,
                       float bottom) {
    float period = ceilf(RANGE_PERIOD * sky_scale(painter));
    float left = -scroll(painter, outlook, DRIFTS[range], period);
    Sprite strip = piece_sprite(painter, outlook, sky_sketch_range, (int32_t)range, period);
    for (int32_t i = 0; left + (float)i * period < painter_output(painter).w; i++)
        blit(painter, strip, (Point){left + (float)i * period, foot}, UNTINTED);
    fill_rows(painter, foot, bottom, range_color(outlook->scenery, range));
}

static void draw_wisps(Painter *painter, const Outlook *outlook) {
    static const float HEIGHTS[WISP_COUNT] = {335, 165, 280, 125, 225};
    float margin = WISP_MARGIN * sky_scale(painter);
    float period = painter_output(painter).w + 2 * margin;
    for (int32_t i = 0; i < WISP_COUNT; i++) {
        Drift drift = {0.06F + 0.015F * (float)i, 2 + 1.3F * (float)i};
        float share =
            cycle_share(0.1 + 0.39 * i - scroll(painter, outlook, drift, period) / period);
        blit(painter, piece_sprite(painter, outlook, sky_sketch_wisp, i, 0),
             (Point){share * period - margin, sunk(painter, outlook, drift, HEIGHTS[i])}, UNTINTED);
    }
}

void sky_draw(Painter *painter, const Outlook *outlook) {
    /* The peaks stand in the clouds, so the two sink together. */
    float foot = sunk(painter, outlook, DRIFTS[NEAR_PEAKS], NEAR_FOOT);
    draw_backcloth(painter, outlook, foot);
    draw_wisps(painter, outlook);
    draw_range(painter, outlook, NEAR_PEAKS, foot, foot);
    draw_range(painter, outlook, NEAR_CLOUDS, foot, painter_output(painter).h);
}

void sky_draw_front_clouds(Painter *painter, const Outlook *outlook, float top) {
    float bottom = painter_output(painter).h;
    float foot = roundf(top + 0.9F * range_height(FRONT_CLOUDS) * sky_scale(painter));
    if (top < bottom) draw_range(painter, outlook, FRONT_CLOUDS, foot, bottom);
}

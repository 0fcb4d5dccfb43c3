#include "view/world/boxes.h"

#include "view/draw/theme.h"

#include <math.h>

enum { LABEL_SIZE = 13, LABEL_HEIGHT = 18, SPEED_TICKS = 4 };

static const char *const ROW_MEANINGS[ROW_COUNT] = {
    [ROW_NONE] = "",
    [ROW_W1] = "equal walks: both hold",
    [ROW_W2] = "the faster walk wins by the difference",
    [ROW_W3] = "both go at the slower walk",
    [ROW_W4] = "a walk moves a still body at 1/4",
    [ROW_W5] = "a wall stops the walk",
    [ROW_D1] = "dash against dash: both hold",
    [ROW_D2] = "a resisted dash goes at 1/2",
    [ROW_D3] = "a dash from behind goes at full speed",
    [ROW_D4] = "a dash carries a still body",
    [ROW_D5] = "a wall stops the resisted dash",
    [ROW_D6] = "a wall stops the dash",
    [ROW_B1] = "a backstep into a wall: both hold",
    [ROW_B2] = "the backstep gets away",
    [ROW_A1] = "jump against jump: both hold",
    [ROW_A2] = "in the air, a still body moves at 1/2",
    [ROW_A3] = "a wall stops both in the air",
    [ROW_A4] = "a wall stops the jump",
    [ROW_A5] = "jump against walk: both hold",
    [ROW_S1] = "overlapping bodies move apart",
    [ROW_S2] = "the newcomer takes the corner",
    [ROW_CROWD] = "the group moves as one",
};

/* The cells that the box covers, which are all that the body is tested against. */
static void draw_cells(Painter *painter, const Lens *lens, const Shot *shot, Rect box) {
    float tile = shot->tile, left = floorf(box.x / tile) * tile, top = floorf(box.y / tile) * tile;
    Rect cells = {left, top, ceilf((box.x + box.w) / tile) * tile - left,
                  ceilf((box.y + box.h) / tile) * tile - top};
    blit_fill(painter, lens_rect(lens, cells), color_faded(THEME.text, 0.22F));
}

static void draw_box(Painter *painter, const Lens *lens, const Actor *actor) {
    const Figure *figure = &actor->figure;
    Rect box = painter_units(painter, cast_box(lens, actor));
    Color color = figure->row != ROW_NONE           ? THEME.accent
                  : figure->predicted_share >= 0.5F ? THEME.good
                                                    : THEME.text;
    paint_round_outline(painter, rect_inset(box, -1), 0, 4, THEME.ink);
    paint_round_outline(painter, box, 0, 2, color);
    Point middle = rect_middle(box);
    float reach = SPEED_TICKS * lens->zoom / painter_scale(painter);
    paint_line(painter, middle, (Point){middle.x + figure->vx * reach, middle.y}, 3, THEME.danger);
    paint_line(painter, middle, (Point){middle.x, middle.y + figure->vy * reach}, 3, THEME.danger);
}

/* Labels that would cover each other are left out. */
typedef struct {
    int32_t count;
    Rect plates[2 * WORLD_MAX_BODIES];
} Labels;

static void draw_label(Painter *painter, Labels *labels, Point top, const char *text, Color color) {
    float width = lettering_width(painter, text, LABEL_SIZE) + 6;
    float left = float_clamp(top.x - width / 2, 0, painter_canvas(painter).w - width);
    Rect plate = {left, top.y, width, LABEL_HEIGHT};
    if (rect_overlaps_any(rect_inset(plate, 2), labels->plates, labels->count)) return;
    labels->plates[labels->count++] = plate;
    paint_round_rect(painter, plate, 5, THEME.ink);
    paint_text(painter, plate, text, (TextStyle){LABEL_SIZE, color, ALIGN_CENTER, false});
}

static void draw_row(Painter *painter, Labels *labels, const Lens *lens, const Actor *actor,
                     bool explained) {
    PushRow row = actor->figure.row;
    if (row == ROW_NONE || !rect_overlaps(cast_box(lens, actor), lens->output)) return;
    Rect box = painter_units(painter, cast_box(lens, actor));
    Point under = {rect_middle(box).x, box.y + box.h + 4};
    draw_label(painter, labels, under, push_row_name(row), THEME.accent);
    under.y += LABEL_HEIGHT + 2;
    if (explained) draw_label(painter, labels, under, ROW_MEANINGS[row], THEME.text);
}

void boxes_draw(Painter *painter, const Lens *lens, const Shot *shot, int32_t marked_slot) {
    const Actor *end = shot->actors + shot->count;
    for (const Actor *actor = shot->actors; actor < end; actor++) {
        if (actor_is_marked(actor, marked_slot)) draw_cells(painter, lens, shot, actor->box);
        draw_box(painter, lens, actor);
    }
    Labels labels = {0};
    for (int marked = 1; marked >= 0; marked--)
        for (const Actor *actor = shot->actors; actor < end; actor++)
            if (actor_is_marked(actor, marked_slot) == marked)
                draw_row(painter, &labels, lens, actor, marked);
}

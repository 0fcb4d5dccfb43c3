#include "view/draw/lettering.h"

#include "view/draw/painter.h"

#include <math.h>
#include <string.h>

/* No line that fits on a screen is longer. */
enum { LINE_MAX_BYTES = 1024 };

static const char ELLIPSIS[] = "…";

/* Text of one size, measured in pixels. */
typedef struct {
    Fonts *fonts;
    int32_t pixels;
} Ruler;

typedef struct {
    Ruler ruler;
    TextSpan text;
    Color color;
    bool outlined;
} Line;

static Ruler ruler_for(Painter *painter, float size) {
    float pixels = float_clamp(roundf(size * painter_scale(painter)), 1, FONT_MAX_PIXELS);
    return (Ruler){painter_fonts(painter), (int32_t)pixels};
}

static TextSpan span_of(const char *text) {
    return text ? (TextSpan){text, strlen(text)} : (TextSpan){"", 0};
}

static float measure(Ruler ruler, TextSpan text) {
    return (float)fonts_width(ruler.fonts, text, ruler.pixels);
}

/* Half a pixel over, so that text fits a box that was made from its own measured width. */
static float room_in_pixels(const Painter *painter, float width) {
    return width * painter_scale(painter) + 0.5F;
}

static bool make_line(Sketch *sketch, const void *recipe) {
    const Line *line = recipe;
    float size = (float)line->ruler.pixels;
    float edge = line->outlined ? 0.9F + size * 0.06F : 0;
    float width = fminf(measure(line->ruler, line->text), SKETCH_MAX_SIDE - 2 * edge - 8);
    Rect bounds = rect_inset((Rect){0, -0.8F * size, width, 1.6F * size}, -edge - 1);
    if (!sketch_open(sketch, bounds, transform_scale(1, 1))) return false;
    fonts_draw(line->ruler.fonts, sketch, line->text, line->ruler.pixels, line->color);
    if (line->outlined) sketch_outline(sketch, edge, HEX_COLOR(LETTERING_INK));
    return true;
}

static float draw_line(Painter *painter, Point at, TextSpan text, TextStyle style) {
    Line line = {ruler_for(painter, style.size), text, style.color, style.outlined};
    line.color.a = 255; /* fading is left to the copy, and needs no new sprite */
    float width = measure(line.ruler, text);
    Point start = painter_pixel(painter, at);
    start.x -= style.align == ALIGN_LEFT ? 0 : style.align == ALIGN_CENTER ? width / 2 : width;

    float reach = (float)line.ruler.pixels;
    Rect area = rect_inset((Rect){start.x, start.y, width, 0}, -reach);
    if (text.size > 0 && rect_overlaps(area, painter_output(painter))) {
        int32_t look[] = {line.ruler.pixels, line.color.r, line.color.g, line.color.b,
                          line.outlined};
        uint64_t key = key_with(key_with(0, look, sizeof look), text.bytes, text.size);
        blit(painter, sprites_get(painter_sprites(painter), key, make_line, &line), start,
             (Color){255, 255, 255, style.color.a});
    }
    return width / painter_scale(painter);
}

/* How many bytes of whole characters fit. */
static size_t fitting_bytes(Ruler ruler, TextSpan text, float room) {
    uint16_t ends[LINE_MAX_BYTES + 1] = {0};
    size_t count = 0;
    for (size_t at = 0; at < text.size && at < LINE_MAX_BYTES;) {
        at = text_span_next(text, at);
        ends[++count] = (uint16_t)at;
    }
    size_t low = 0, high = count;
    for (size_t tried = count; low < high; tried = (low + high + 1) / 2) {
        if (measure(ruler, (TextSpan){text.bytes, ends[tried]}) <= room) {
            low = tried;
        } else {
            high = tried - 1;
        }
    }
    return ends[low];
}

static float draw_in_box(Painter *painter, Rect box, TextSpan text, TextStyle style) {
    float share = style.align == ALIGN_LEFT ? 0 : style.align == ALIGN_CENTER ? 0.5F : 1;
    return draw_line(painter, (Point){box.x + box.w * share, box.y + box.h / 2}, text, style);
}

static float draw_with_ellipsis(Painter *painter, Rect box, TextSpan text, TextStyle style) {
    Ruler ruler = ruler_for(painter, style.size);
    float room = room_in_pixels(painter, box.w) - measure(ruler, span_of(ELLIPSIS));
    if (!(room >= 0)) return 0;
    size_t kept = fitting_bytes(ruler, text, room);
    while (kept > 0 && text.bytes[kept - 1] == ' ') kept--;
    char cut[LINE_MAX_BYTES + 4 + sizeof ELLIPSIS];
    memcpy(cut, text.bytes, kept);
    memcpy(cut + kept, ELLIPSIS, sizeof ELLIPSIS);
    return draw_in_box(painter, box, span_of(cut), style);
}

float paint_text(Painter *painter, Rect box, const char *text, TextStyle style) {
    TextSpan span = span_of(text);
    bool fits = measure(ruler_for(painter, style.size), span) <= room_in_pixels(painter, box.w);
    return fits ? draw_in_box(painter, box, span, style)
                : draw_with_ellipsis(painter, box, span, style);
}

float paint_text_at(Painter *painter, Point at, const char *text, TextStyle style) {
    return draw_line(painter, at, span_of(text), style);
}

/* Cuts the next line off `rest`. It takes at least one character, however narrow the room. */
static TextSpan take_line(Ruler ruler, TextSpan *rest, float room) {
    const char *newline = memchr(rest->bytes, '\n', rest->size);
    TextSpan line = {rest->bytes, newline ? (size_t)(newline - rest->bytes) : rest->size};
    size_t fitting = fitting_bytes(ruler, line, room), taken;
    if (fitting == line.size) {
        taken = line.size + (newline != NULL);
    } else {
        size_t space = fitting;
        while (space > 0 && line.bytes[space] != ' ') space--;
        taken = space > 0 ? space : fitting > 0 ? fitting : text_span_next(line, 0);
        line.size = taken;
        while (taken < rest->size && rest->bytes[taken] == ' ') taken++;
        if (taken < rest->size && rest->bytes[taken] == '\n') taken++;
    }
    *rest = (TextSpan){rest->bytes + taken, rest->size - taken};
    return line;
}

float paint_paragraph(Painter *painter, Rect box, const char *text, TextStyle style) {
    Ruler ruler = ruler_for(painter, style.size);
    float step = lettering_line_height(style.size), height = 0;
    for (TextSpan rest = span_of(text); rest.size > 0;) {
        TextSpan line = take_line(ruler, &rest, room_in_pixels(painter, box.w));
        Rect row = {box.x, box.y + height, box.w, step};
        height += step;
        if (rest.size > 0 && !(height + step <= box.h + 0.5F)) {
            draw_with_ellipsis(painter, row, line, style);
            break;
        }
        draw_in_box(painter, row, line, style);
    }
    return height;
}

float lettering_paragraph_height(Painter *painter, const char *text, float width, float size) {
    Ruler ruler = ruler_for(painter, size);
    float height = 0;
    for (TextSpan rest = span_of(text); rest.size > 0;) {
        take_line(ruler, &rest, room_in_pixels(painter, width));
        height += lettering_line_height(size);
    }
    return height;
}

float lettering_width(Painter *painter, const char *text, float size) {
    return measure(ruler_for(painter, size), span_of(text)) / painter_scale(painter);
}

float lettering_line_height(float size) {
    return size * 1.375F;
}

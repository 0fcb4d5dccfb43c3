/* A call into WebGL is slow, so a frame goes as a few long lists of quads. Small textures share
 * atlases, a list may draw from several sheets, and clips are applied here. A list ends only when
 * it is full, needs one sheet too many, or shows a texture that is about to be destroyed. */
#include "platform/web/canvas_web.h"

#include "platform/web/atlas.h"
#include "platform/web/imports.h"

#include <stdlib.h>

/* gl.js has the same two numbers, and the layout of a Vertex. */
enum { BATCH_QUADS = 4096, BATCH_SHEETS = 8 };
enum { NO_SHEET = BATCH_SHEETS, MAX_SHARED_SIDE = ATLAS_SIDE / 2, MAX_SHARED_PIXELS = 1 << 17 };

typedef struct {
    float x, y; /* in pixels */
    float u, v; /* as shares of the sheet */
    /* The middles of the outermost texels, past which filtering would blend in a neighbour. */
    float least_u, least_v, most_u, most_v;
    uint32_t tint;
    uint32_t unit; /* which of the batch's sheets, or NO_SHEET */
} Vertex;

/* page/gl.js describes these. */
PAGE_IMPORT("gl", "begin") bool page_gl_begin(int32_t size[2]);
PAGE_IMPORT("gl", "createSheet") int32_t page_gl_create_sheet(int32_t width, int32_t height);
PAGE_IMPORT("gl", "destroySheet") void page_gl_destroy_sheet(int32_t sheet);
PAGE_IMPORT("gl", "upload")
void page_gl_upload(int32_t sheet, int32_t x, int32_t y, int32_t width, int32_t height,
                    const uint32_t *pixels, int32_t stride);
PAGE_IMPORT("gl", "draw")
void page_gl_draw(const Vertex *vertices, int32_t quads, const int32_t *sheets, int32_t count);

/* One of WebGL's textures. */
typedef struct Sheet {
    int32_t id, width, height;
    int32_t textures; /* it is destroyed with the last of them */
    Atlas *atlas;     /* NULL if it is all one texture's */
    struct Sheet *next;
} Sheet;

struct Texture {
    Sheet *sheet;
    PixelRect place;
    uint64_t last_batch; /* that showed it */
};

struct Canvas {
    PixelRect whole, clip;
    Sheet *sheets;
    uint64_t batch; /* the number of the one that is being filled */
    int32_t quads, bound_count;
    int32_t bound[BATCH_SHEETS];
    Vertex vertices[4 * BATCH_QUADS];
};

Canvas *canvas_create(void) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (canvas) canvas->batch = 1;
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    free(canvas);
}

static void start_batch(Canvas *canvas) {
    canvas->batch++;
    canvas->quads = canvas->bound_count = 0;
}

CanvasFrame canvas_begin(Canvas *canvas) {
    int32_t size[2];
    bool lost_textures = page_gl_begin(size);
    canvas->whole = canvas->clip = (PixelRect){0, 0, size[0], size[1]};
    start_batch(canvas);
    return (CanvasFrame){size[0], size[1], lost_textures};
}

void canvas_flush(Canvas *canvas) {
    if (canvas->quads > 0)
        page_gl_draw(canvas->vertices, canvas->quads, canvas->bound, canvas->bound_count);
    start_batch(canvas);
}

static Sheet *add_sheet(Canvas *canvas, int32_t width, int32_t height, bool shared) {
    Sheet *sheet = malloc(sizeof *sheet);
    Atlas *atlas = shared ? calloc(1, sizeof *atlas) : NULL;
    int32_t id = sheet && (atlas || !shared) ? page_gl_create_sheet(width, height) : 0;
    if (id == 0) {
        free(atlas);
        free(sheet);
        return NULL;
    }
    *sheet = (Sheet){id, width, height, 0, atlas, NULL};
    /* At the end, so that the oldest atlas is filled first and a newer one can empty. */
    Sheet **end = &canvas->sheets;
    while (*end) end = &(*end)->next;
    return *end = sheet;
}

static void remove_sheet(Canvas *canvas, Sheet *sheet) {
    Sheet **link = &canvas->sheets;
    while (*link != sheet) link = &(*link)->next;
    *link = sheet->next;
    page_gl_destroy_sheet(sheet->id);
    free(sheet->atlas);
    free(sheet);
}

static Texture find_place(Canvas *canvas, int32_t width, int32_t height) {
    if (width > MAX_SHARED_SIDE || height > MAX_SHARED_SIDE || width * height > MAX_SHARED_PIXELS)
        return (Texture){add_sheet(canvas, width, height, false), {0, 0, width, height}, 0};
    for (Sheet *sheet = canvas->sheets; sheet; sheet = sheet->next) {
        PixelRect place = sheet->atlas ? atlas_take(sheet->atlas, width, height) : (PixelRect){0};
        if (!pixel_rect_is_empty(place)) return (Texture){sheet, place, 0};
    }
    Sheet *sheet = add_sheet(canvas, ATLAS_SIDE, ATLAS_SIDE, true);
    return sheet ? (Texture){sheet, atlas_take(sheet->atlas, width, height), 0} : (Texture){0};
}

Texture *canvas_create_texture(Canvas *canvas, Bitmap bitmap) {
    Texture *texture = malloc(sizeof *texture);
    if (texture) *texture = find_place(canvas, bitmap.width, bitmap.height);
    if (!texture || !texture->sheet) {
        free(texture);
        return NULL;
    }
    texture->sheet->textures++;
    page_gl_upload(texture->sheet->id, texture->place.x, texture->place.y, bitmap.width,
                   bitmap.height, bitmap.pixels, bitmap.stride);
    return texture;
}

void canvas_destroy_texture(Canvas *canvas, Texture *texture) {
    if (texture->last_batch == canvas->batch) canvas_flush(canvas);
    Sheet *sheet = texture->sheet;
    if (sheet->atlas) atlas_give_back(sheet->atlas, texture->place);
    if (--sheet->textures == 0) remove_sheet(canvas, sheet);
    free(texture);
}

void canvas_clip(Canvas *canvas, const PixelRect *clip) {
    canvas->clip = clip ? *clip : canvas->whole;
}

static uint32_t unit_for(Canvas *canvas, const Sheet *sheet) {
    for (int32_t unit = 0; unit < canvas->bound_count; unit++)
        if (canvas->bound[unit] == sheet->id) return (uint32_t)unit;
    if (canvas->bound_count == BATCH_SHEETS) canvas_flush(canvas);
    canvas->bound[canvas->bound_count] = sheet->id;
    return (uint32_t)canvas->bound_count++;
}

/* Returns its four corners, from left to right and then down, each a copy of `model` but for its
 * place. The batch must have room. */
static Vertex *add_quad(Canvas *canvas, PixelRect rect, Vertex model) {
    Vertex *corners = &canvas->vertices[(size_t)4 * (size_t)canvas->quads++];
    for (int32_t i = 0; i < 4; i++) {
        corners[i] = model;
        corners[i].x = (float)(i % 2 ? rect.x + rect.w : rect.x);
        corners[i].y = (float)(i < 2 ? rect.y : rect.y + rect.h);
    }
    return corners;
}

void canvas_copy(Canvas *canvas, Texture *texture, PixelRect from, PixelRect to, uint32_t tint,
                 bool covers) {
    (void)covers; /* blending costs a graphics card less than ending the batch would */
    PixelRect shown = pixel_rect_cut(to, canvas->clip);
    if (pixel_rect_is_empty(shown)) return;
    if (canvas->quads == BATCH_QUADS) canvas_flush(canvas);
    const Sheet *sheet = texture->sheet;
    float texel_u = 1 / (float)sheet->width, texel_v = 1 / (float)sheet->height;
    float left = (float)(texture->place.x + from.x) * texel_u, width = (float)from.w * texel_u;
    float top = (float)(texture->place.y + from.y) * texel_v, height = (float)from.h * texel_v;
    Vertex model = {.least_u = left + texel_u / 2,
                    .least_v = top + texel_v / 2,
                    .most_u = left + width - texel_u / 2,
                    .most_v = top + height - texel_v / 2,
                    .tint = tint,
                    .unit = unit_for(canvas, sheet)};
    Vertex *corners = add_quad(canvas, shown, model);
    for (Vertex *corner = corners; corner < corners + 4; corner++) {
        corner->u = left + width * (corner->x - (float)to.x) / (float)to.w;
        corner->v = top + height * (corner->y - (float)to.y) / (float)to.h;
    }
    texture->last_batch = canvas->batch;
}

void canvas_fill(Canvas *canvas, PixelRect rect, uint32_t color) {
    PixelRect shown = pixel_rect_cut(rect, canvas->clip);
    if (pixel_rect_is_empty(shown)) return;
    if (canvas->quads == BATCH_QUADS) canvas_flush(canvas);
    add_quad(canvas, shown, (Vertex){.tint = color, .unit = NO_SHEET});
}

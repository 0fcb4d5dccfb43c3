/* A Texture is an SDL_Texture. */
#include "platform/sdl/canvas_sdl.h"

#include <SDL.h>
#include <stdlib.h>

struct Canvas {
    SDL_Renderer *renderer;
    bool accelerated;
    SDL_atomic_t lost_textures;
};

static int SDLCALL watch_for_reset(void *user, SDL_Event *event) {
    Canvas *canvas = user;
    if (event->type == SDL_RENDER_DEVICE_RESET || event->type == SDL_RENDER_TARGETS_RESET)
        SDL_AtomicSet(&canvas->lost_textures, 1);
    return 1;
}

Canvas *canvas_create(SDL_Renderer *renderer) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) return NULL;
    canvas->renderer = renderer;
    SDL_RendererInfo info;
    canvas->accelerated =
        SDL_GetRendererInfo(renderer, &info) == 0 && info.flags & SDL_RENDERER_ACCELERATED;
    SDL_AddEventWatch(watch_for_reset, canvas);
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (canvas) SDL_DelEventWatch(watch_for_reset, canvas);
    free(canvas);
}

CanvasFrame canvas_begin(Canvas *canvas) {
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    canvas_clip(canvas, NULL);
    return (CanvasFrame){width, height, SDL_AtomicSet(&canvas->lost_textures, 0) != 0};
}

/* SDL draws its own batch when it presents or reads pixels. */
void canvas_flush(Canvas *canvas) {
    (void)canvas;
}

/* The software renderer copies a texture without alpha by whole rows. If its rows are aligned it
 * writes them past the processor's cache, which is several times slower: hence the odd width. */
Texture *canvas_create_texture(Canvas *canvas, Bitmap bitmap) {
    bool by_rows = bitmap.opaque && !canvas->accelerated;
    SDL_Texture *texture = SDL_CreateTexture(
        canvas->renderer, by_rows ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
        SDL_TEXTUREACCESS_STATIC, by_rows ? bitmap.width | 1 : bitmap.width, bitmap.height);
    if (!texture) return NULL;
    if (canvas->accelerated) SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    SDL_UpdateTexture(texture, &(SDL_Rect){0, 0, bitmap.width, bitmap.height}, bitmap.pixels,
                      bitmap.stride * (int)sizeof *bitmap.pixels);
    return (Texture *)texture;
}

void canvas_destroy_texture(Canvas *canvas, Texture *texture) {
    (void)canvas;
    SDL_DestroyTexture((SDL_Texture *)texture);
}

static SDL_Rect sdl_rect(PixelRect rect) {
    return (SDL_Rect){rect.x, rect.y, rect.w, rect.h};
}

static SDL_Color sdl_color(uint32_t argb) {
    return (SDL_Color){(Uint8)(argb >> 16), (Uint8)(argb >> 8), (Uint8)argb, (Uint8)(argb >> 24)};
}

void canvas_clip(Canvas *canvas, const PixelRect *clip) {
    SDL_Rect rect = clip ? sdl_rect(*clip) : (SDL_Rect){0};
    SDL_RenderSetClipRect(canvas->renderer, clip ? &rect : NULL);
}

void canvas_copy(Canvas *canvas, Texture *texture, PixelRect from, PixelRect to, uint32_t tint,
                 bool covers) {
    SDL_Texture *source = (SDL_Texture *)texture;
    SDL_Color color = sdl_color(tint);
    SDL_Rect source_rect = sdl_rect(from), target_rect = sdl_rect(to);
    SDL_SetTextureBlendMode(source, covers ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetTextureColorMod(source, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(source, color.a);
    SDL_RenderCopy(canvas->renderer, source, &source_rect, &target_rect);
}

void canvas_fill(Canvas *canvas, PixelRect rect, uint32_t color) {
    SDL_Color ink = sdl_color(color);
    SDL_Rect target_rect = sdl_rect(rect);
    SDL_SetRenderDrawBlendMode(canvas->renderer,
                               ink.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, ink.r, ink.g, ink.b, ink.a);
    SDL_RenderFillRect(canvas->renderer, &target_rect);
}

#include "view/draw/sprites.h"

#include "sim/fixed.h"
#include "sim/rng.h"

#include <stdlib.h>
#include <string.h>

/* A key has one set, and takes the place of the least recently drawn sprite in it. */
enum { SETS = 2048, WAYS = 8, ENTRIES = SETS * WAYS };
enum { IDLE_FRAMES = 7200, SWEPT_EACH_FRAME = 32 };

typedef struct {
    uint64_t key;
    uint64_t frame; /* when it was last drawn; 0 if the entry is free */
    Sprite sprite;
} Entry;

struct Sprites {
    Canvas *canvas;
    uint64_t frame;
    size_t bytes;
    int32_t made;
    Entry entries[ENTRIES];
};

uint64_t key_with(uint64_t key, const void *bytes, size_t size) {
    const uint8_t *at = bytes;
    for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, at, sizeof word);
        key = rng_mix(key + 1) ^ word;
    }
    uint64_t tail = size;
    for (size_t i = 0; i < size; i++) tail = tail << 8 | at[i];
    return rng_mix(rng_mix(key + 1) ^ tail);
}

Sprites *sprites_create(Canvas *canvas) {
    Sprites *sprites = calloc(1, sizeof *sprites);
    if (!sprites) return NULL;
    sprites->canvas = canvas;
    sprites->frame = 1;
    return sprites;
}

static size_t sprite_bytes(const Sprite *sprite) {
    return (size_t)sprite->width * (size_t)sprite->height * sizeof(uint32_t);
}

static void release(Sprites *sprites, Entry *entry) {
    if (entry->sprite.texture) canvas_destroy_texture(sprites->canvas, entry->sprite.texture);
    sprites->bytes -= sprite_bytes(&entry->sprite);
    *entry = (Entry){0};
}

static void release_unused_for(Sprites *sprites, uint64_t frames) {
    for (Entry *entry = sprites->entries; entry < sprites->entries + ENTRIES; entry++)
        if (entry->frame != 0 && sprites->frame - entry->frame >= frames) release(sprites, entry);
}

void sprites_clear(Sprites *sprites) {
    release_unused_for(sprites, 0);
}

void sprites_destroy(Sprites *sprites) {
    if (sprites) sprites_clear(sprites);
    free(sprites);
}

void sprites_next_frame(Sprites *sprites) {
    sprites->frame++;
    sprites->made = 0;
    Entry *swept = &sprites->entries[sprites->frame * SWEPT_EACH_FRAME % ENTRIES];
    for (Entry *entry = swept; entry < swept + SWEPT_EACH_FRAME; entry++)
        if (entry->frame != 0 && sprites->frame - entry->frame > IDLE_FRAMES)
            release(sprites, entry);
}

int32_t sprites_made(const Sprites *sprites) {
    return sprites->made;
}

bool sprites_has(const Sprites *sprites, uint64_t key) {
    const Entry *set = &sprites->entries[key % SETS * WAYS];
    for (const Entry *entry = set; entry < set + WAYS; entry++)
        if (entry->key == key && entry->frame != 0) return true;
    return false;
}

size_t sprites_bytes(const Sprites *sprites) {
    return sprites->bytes;
}

static void make_room(Sprites *sprites, size_t bytes) {
    for (uint64_t idle = 256; sprites->bytes + bytes > SPRITES_MAX_BYTES; idle /= 4)
        release_unused_for(sprites, idle);
}

/* The smallest part of the sketch that holds all that shows. */
static PixelRect inked_area(const Sketch *sketch, bool *opaque) {
    int32_t left = sketch->width, right = 0, top = sketch->height, bottom = 0;
    uint32_t common_bits = UINT32_MAX;
    for (int32_t y = 0; y < sketch->height; y++) {
        const uint32_t *row = sketch->pixels + (size_t)y * (size_t)sketch->width;
        int32_t first = 0, end = sketch->width;
        for (int32_t x = 0; x < end && common_bits >> 24 == 255; x++) common_bits &= row[x];
        while (first < end && row[first] >> 24 == 0) first++;
        while (end > first && row[end - 1] >> 24 == 0) end--;
        if (first == end) continue;
        left = int_min(left, first);
        right = int_max(right, end);
        top = int_min(top, y);
        bottom = y + 1;
    }
    *opaque = common_bits >> 24 == 255;
    return (PixelRect){left, top, right - left, bottom - top};
}

static Sprite upload(Sprites *sprites, const Sketch *sketch) {
    bool opaque;
    PixelRect area = inked_area(sketch, &opaque);
    if (pixel_rect_is_empty(area)) return (Sprite){0};
    Sprite sprite = {NULL, sketch->left + area.x, sketch->top + area.y, area.w, area.h, opaque};
    make_room(sprites, sprite_bytes(&sprite));
    const uint32_t *first = sketch->pixels + (size_t)area.y * (size_t)sketch->width + area.x;
    sprite.texture = canvas_create_texture(sprites->canvas,
                                           (Bitmap){first, area.w, area.h, sketch->width, opaque});
    if (!sprite.texture) return (Sprite){0};
    sprites->bytes += sprite_bytes(&sprite);
    return sprite;
}

Sprite sprites_get(Sprites *sprites, uint64_t key, SpriteMaker *make, const void *recipe) {
    Entry *set = &sprites->entries[key % SETS * WAYS], *oldest = set;
    for (Entry *entry = set; entry < set + WAYS; entry++) {
        if (entry->key == key && entry->frame != 0) {
            entry->frame = sprites->frame;
            return entry->sprite;
        }
        if (entry->frame < oldest->frame) oldest = entry;
    }
    release(sprites, oldest);
    sprites->made++;
    Sketch sketch = {0};
    Sprite sprite = make(&sketch, recipe) ? upload(sprites, &sketch) : (Sprite){0};
    sketch_close(&sketch);
    *oldest = (Entry){key, sprites->frame, sprite};
    return sprite;
}

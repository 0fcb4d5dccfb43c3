/* sprites.h: the cache of every texture. A sprite that has gone is simply sketched again. */
#pragma once

#include "platform/canvas.h"
#include "view/draw/sketch.h"

#include <stddef.h>

typedef struct {
    Texture *texture;  /* NULL if there is nothing to show */
    int32_t left, top; /* from the sketch's origin, in pixels */
    int32_t width, height;
    bool opaque;
} Sprite;

/* Opens the sketch and draws what the recipe describes. */
typedef bool SpriteMaker(Sketch *sketch, const void *recipe);

enum { SPRITES_MAX_BYTES = 160 << 20 };

typedef struct Sprites Sprites;

Sprites *sprites_create(Canvas *canvas);
void sprites_destroy(Sprites *sprites);
void sprites_clear(Sprites *sprites);

/* Lets go of some sprites that have not been drawn for a long time. */
void sprites_next_frame(Sprites *sprites);

/* `key` stands for the recipe. The result is valid until the next call. */
Sprite sprites_get(Sprites *sprites, uint64_t key, SpriteMaker *make, const void *recipe);

/* How many have been sketched since the frame began. */
int32_t sprites_made(const Sprites *sprites);
bool sprites_has(const Sprites *sprites, uint64_t key);

size_t sprites_bytes(const Sprites *sprites);

/* Folds more bytes into a key. */
uint64_t key_with(uint64_t key, const void *bytes, size_t size);

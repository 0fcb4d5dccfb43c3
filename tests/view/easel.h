/* easel.h: a painter on SDL's software renderer, drawing to memory. It needs no display. */
#pragma once

#include "view/draw/painter.h"

typedef struct {
    struct SDL_Surface *surface;
    struct SDL_Renderer *renderer;
    Canvas *canvas;
    Painter *painter;
} Easel;

/* The size is in pixels. It starts black, with a frame begun. Aborts if it cannot. */
Easel easel_open(int width, int height);
void easel_close(Easel *easel);

/* Begins a frame and fills it with one colour. */
void easel_clear(Easel *easel, Color color);

/* Points and rectangles are in the painter's units. */
Color easel_color_at(Easel *easel, Point at);
/* How many pixels of the area are of this colour, or are not. */
int32_t easel_count(Easel *easel, Rect area, Color color);
int32_t easel_count_other(Easel *easel, Rect area, Color color);
uint64_t easel_hash(Easel *easel, Rect area);

/* Saves NAME.png in the folder that TEST_PICTURES names, and does nothing if that is not set. */
void easel_save(Easel *easel, const char *name);

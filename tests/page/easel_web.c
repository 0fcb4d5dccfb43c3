/* The part of easel.h that an exhibition needs, on the page's canvas, whose size the page sets. */
#include "platform/web/canvas_web.h"
#include "view/easel.h"

#include <stdlib.h>

Easel easel_open(int width, int height) {
    (void)width;
    (void)height;
    Error error;
    Easel easel = {.canvas = canvas_create()};
    easel.painter = painter_create(easel.canvas, &error);
    if (!easel.painter) abort();
    return easel;
}

void easel_close(Easel *easel) {
    painter_destroy(easel->painter);
    canvas_destroy(easel->canvas);
}

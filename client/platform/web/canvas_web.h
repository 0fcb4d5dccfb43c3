/* canvas_web.h: a canvas on the page's WebGL context. */
#pragma once

#include "platform/canvas.h"

/* Returns NULL without memory. */
Canvas *canvas_create(void);

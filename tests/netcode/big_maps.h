/* big_maps.h: maps that take a slow link a long time. */
#pragma once

#include "sim/rng.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Gives the text of a walled map, which the caller frees: a floor with room to play on, above
 * `rows` rows of random tiles. Those take about 3/4 of a byte each, or 1/3 when deflated. */
static inline char *noisy_map(uint64_t seed, int32_t width, int32_t rows) {
    enum { SKY_ROWS = 6, FRAME_SIZE = 64 };
    char *text = malloc((size_t)(width + 1) * (size_t)(SKY_ROWS + 1 + rows) + FRAME_SIZE);
    if (!text) abort();
    char *at = text + snprintf(text, FRAME_SIZE, "sides walls\nmap\n");
    Rng rng = {seed};
    for (int32_t y = 0; y <= SKY_ROWS + rows; y++) {
        for (int32_t x = 0; x < width; x++)
            *at++ = ".#=~"[y > SKY_ROWS ? rng_between(&rng, 0, 3) : y == SKY_ROWS];
        if (y == SKY_ROWS - 1) memcpy(at - width + 2, "R....B", sizeof "R....B" - 1);
        *at++ = '\n';
    }
    memcpy(at, "end\n", sizeof "end\n");
    return text;
}

/* Usage: page_reference text COUNT | picture TICKS
 *
 * What the desktop's libraries make of the exhibit: its text trials, or the red, green and blue of
 * each pixel of a frame. */
#include "page/exhibit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_picture(int32_t ticks) {
    Easel *easel = exhibit_open(16);
    exhibit_play(ticks);
    exhibit_draw();
    for (int32_t y = 0; y < EXHIBIT_HEIGHT; y++) {
        for (int32_t x = 0; x < EXHIBIT_WIDTH; x++) {
            Color color = easel_color_at(easel, (Point){(float)x, (float)y});
            fwrite((uint8_t[]){color.r, color.g, color.b}, 1, 3, stdout);
        }
    }
}

int main(int count, char **words) {
    if (count != 3) return 2;
    int32_t number = (int32_t)strtol(words[2], NULL, 10);
    if (strcmp(words[1], "picture") == 0) {
        print_picture(number);
    } else {
        for (int32_t seed = 0; seed < number; seed++) puts(text_trial(seed));
    }
    return 0;
}

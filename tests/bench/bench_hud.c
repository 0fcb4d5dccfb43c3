/* Prints the CPU time of a frame of the HUD alone, at 1280 x 720 on SDL's software renderer. */
#include "hud/situations.h"

#include <SDL.h>
#include <stdio.h>
#include <time.h>

enum { FRAMES = 240, FRAMES_PER_RING_OUT = 12 };

static double frame_ms(Booth *booth) {
    easel_clear(&booth->easel, HEX_COLOR(0x6A7FD0));
    SDL_RenderFlush(booth->easel.renderer);
    clock_t began = clock();
    hud_update(booth->hud, &booth->scene, &booth->options, SECOND / TICK_RATE);
    hud_draw(booth->hud, booth->easel.painter, &booth->scene, &booth->options);
    SDL_RenderFlush(booth->easel.renderer);
    return 1000.0 * (double)(clock() - began) / CLOCKS_PER_SEC;
}

int main(int argc, char **argv) {
    Booth *booth = booth_open(1280, 720);
    printf("%-14s %8s %8s %8s\n", "situation", "mean ms", "worst", "first");
    for (const Situation *it = SITUATIONS; it < SITUATIONS + SITUATION_COUNT; it++) {
        if (argc > 1 && SDL_strcmp(argv[1], it->name) != 0) continue;
        it->set_up(booth);
        double first = frame_ms(booth), total = 0, worst = 0;
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            booth->board.status.ticks_left--;
            if (frame % FRAMES_PER_RING_OUT == 0)
                booth_cue(booth, CUE_RING_OUT, frame / FRAMES_PER_RING_OUT, frame % 7);
            double ms = frame_ms(booth);
            total += ms;
            worst = SDL_max(worst, ms);
        }
        printf("%-14s %8.2f %8.2f %8.2f\n", it->name, total / FRAMES, worst, first);
    }
    booth_close(booth);
    return 0;
}

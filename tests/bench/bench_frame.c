/* What a frame of the arena and the HUD costs on SDL's software renderer, in the thread's CPU time.
 * Bots play a real match. Every frame counts, also the first, which finds the sprite cache empty.
 */
#include "view/draw/painter.h"
#include "view/exhibition.h"
#include "view/hud/hud.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAMES = 1800 };

static const Billing CASES[] = {
    {1280, 720, "ring", MODE_BRAWL, false, 64},
    {1280, 720, "corners", MODE_BRAWL, false, 64},
    {1280, 720, "slimes", MODE_HILL, true, 64},
    {1280, 720, "colosseum", MODE_BRAWL, false, 64},
    {1280, 720, "colosseum", MODE_HILL, false, 256},
    {2560, 1440, "ring", MODE_BRAWL, false, 64},
};

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void tell_hud(void *hud, const Scene *scene, const Cue *cue) {
    hud_cue(hud, scene, cue);
}

static void run(Billing billing, Hud *hud) {
    Exhibition *show = exhibition_open(billing);
    HudOptions options = hud_default_options();
    hud_reset(hud);
    show->listener = tell_hud;
    show->context = hud;
    static double costs[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        exhibition_tick(show);
        double start = cpu_milliseconds();
        exhibition_update(show);
        hud_update(hud, show->scene, &options, FRAME_TIME);
        exhibition_draw(show, 0);
        hud_draw(hud, show->easel.painter, show->scene, &options);
        SDL_RenderPresent(show->easel.renderer);
        costs[frame] = cpu_milliseconds() - start;
    }
    qsort(costs, FRAMES, sizeof *costs, ascending);
    printf("%4d x %-4d  %-9s  %7d  %9.2f  %6.2f  %8.2f  %11zu\n", billing.width, billing.height,
           billing.map, billing.players, costs[FRAMES / 2], costs[FRAMES * 99 / 100],
           costs[FRAMES - 1], sprites_bytes(painter_sprites(show->easel.painter)) >> 20);
    exhibition_close(show);
}

/* An argument picks one case, by its number from 0. */
int main(int count, char **words) {
    Hud *hud = hud_create();
    if (!hud) return 1;
    puts("output       map        players  median ms  p99 ms  worst ms  sprites MiB");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        if (count < 2 || strtoul(words[1], NULL, 10) == i) run(CASES[i], hud);
    hud_destroy(hud);
    return 0;
}

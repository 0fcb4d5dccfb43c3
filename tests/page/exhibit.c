#include "page/exhibit.h"

#include "audio/audio.h"
#include "view/draw/lettering.h"
#include "view/exhibition.h"
#include "view/hud/hud.h"

#include <stdlib.h>

static Exhibition *show;
static Hud *hud;
static Audio *audio;
static char text[EXHIBIT_TEXT_SIZE];

static void tell_hud(void *context, const Scene *scene, const Cue *cue) {
    hud_cue(context, scene, cue);
}

Easel *exhibit_open(int32_t players) {
    show = exhibition_open(
        (Billing){EXHIBIT_WIDTH, EXHIBIT_HEIGHT, "slimes", MODE_BRAWL, false, players});
    hud = hud_create();
    if (!hud) abort();
    show->listener = tell_hud;
    show->context = hud;
    return &show->easel;
}

void exhibit_play(int32_t ticks) {
    HudOptions options = hud_default_options();
    for (int32_t tick = 0; tick < ticks; tick++) {
        exhibition_play(show, 1);
        hud_update(hud, show->scene, &options, FRAME_TIME);
    }
}

void exhibit_draw(void) {
    HudOptions options = hud_default_options();
    exhibition_draw(show, 0);
    hud_draw(hud, show->easel.painter, show->scene, &options);
    canvas_flush(show->easel.canvas);
}

char *exhibit_text(void) {
    return text;
}

void exhibit_draw_text(void) {
    Painter *painter = show->easel.painter;
    painter_begin(painter);
    paint_rect(painter, painter_canvas(painter), HEX_COLOR(0));
    paint_text_at(painter, (Point){20, 60}, text, (TextStyle){.size = 40, .color = UNTINTED});
    canvas_flush(show->easel.canvas);
}

void exhibit_hit(int32_t count, float across) {
    Cue hit = {.kind = CUE_HIT, .other = NO_SLOT, .x = across, .y = 0.5F, .strength = 1};
    for (int32_t i = 0; i < count; i++)
        audio_play_cue(audio, show->scene, &hit, (Earshot){0, 0, 1, 1});
}

void exhibit_listen(float volume, float music_volume) {
    if (!audio) audio = audio_open();
    audio_set_volumes(audio, volume, music_volume);
    audio_update(audio, NULL, FRAME_TIME);
}

#include "view/world/rerun.h"

#include "netcode/scene_facts.h"
#include "view/draw/theme.h"

#include <math.h>
#include <stdlib.h>

enum { CLIP_STILLS = 72, STILL_CUES = 6 };

/* A clip is CLIP_LENGTH long, and goes on for AFTERMATH after its ring-out. */
#define STILL_INTERVAL (SECOND / 30)
#define CLIP_LENGTH (2400 * MILLISECOND)
#define AFTERMATH (400 * MILLISECOND)
/* Others are shown late, so the ring-out that ends a match is cued after the result has begun. */
#define LATEST_CUE (600 * MILLISECOND)

static const float SPEED = 0.4F, PAN_PER_S = 9;

/* One recorded moment, with the cues since the one before. */
typedef struct {
    Micros at;
    int32_t crumbled_columns, cue_count;
    Cue cues[STILL_CUES];
    Figure figures[WORLD_MAX_BODIES];
} Still;

/* A ring of the newest stills. */
typedef struct {
    int32_t first, count;
    Still stills[CLIP_STILLS];
} Clip;

struct Rerun {
    uint32_t stage_serial;
    Micros now, result_age;
    Still next; /* gathers the cues */
    Clip recent, kept;
    int32_t falling; /* whose ring-out waits for its aftermath, or NO_SLOT */
    Micros keep_at;

    int32_t fallen; /* whom `kept` is about */
    bool is_playing;
    Micros played;  /* on the stills' clock */
    int32_t passed; /* how many stills have given their cues; 0 starts the clip afresh */
    Point focus;
    Scene scene;
    Stage stage; /* borrows the tiles of the scene's */
    Scoreboard board;
    WorldView *world_view;
};

Rerun *rerun_create(void) {
    Rerun *rerun = calloc(1, sizeof *rerun);
    if (!rerun) return NULL;
    rerun_reset(rerun);
    rerun->world_view = world_view_create();
    if (rerun->world_view) return rerun;
    free(rerun);
    return NULL;
}

void rerun_destroy(Rerun *rerun) {
    if (rerun) world_view_destroy(rerun->world_view);
    free(rerun);
}

void rerun_reset(Rerun *rerun) {
    rerun->recent.count = rerun->kept.count = rerun->next.cue_count = 0;
    rerun->falling = NO_SLOT;
    rerun->is_playing = false;
}

static Still *still_at(Clip *clip, int32_t index) {
    return &clip->stills[(clip->first + index) % CLIP_STILLS];
}

void rerun_cue(Rerun *rerun, const Cue *cue) {
    if (cue->kind != CUE_RING_OUT && cue->kind != CUE_HIT && cue->kind != CUE_DASH) return;
    Still *next = &rerun->next;
    if (next->cue_count < STILL_CUES) next->cues[next->cue_count++] = *cue;
    bool is_player = cue->body >= 0 && cue->body < MATCH_SLOTS;
    if (cue->kind != CUE_RING_OUT || !is_player || rerun->result_age > LATEST_CUE) return;
    rerun->falling = cue->body;
    rerun->keep_at = rerun->now + AFTERMATH;
}

static void record(Rerun *rerun, const Scene *scene) {
    Clip *clip = &rerun->recent;
    if (clip->count > 0 && rerun->now - still_at(clip, clip->count - 1)->at < STILL_INTERVAL)
        return;
    while (clip->count == CLIP_STILLS ||
           (clip->count > 0 && rerun->now - still_at(clip, 0)->at > CLIP_LENGTH)) {
        clip->first = (clip->first + 1) % CLIP_STILLS;
        clip->count--;
    }
    Still *next = &rerun->next;
    next->at = rerun->now;
    next->crumbled_columns = scene->stage->map.crumbled_columns;
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++)
        next->figures[body] = scene->figures[body];
    *still_at(clip, clip->count++) = *next;
    next->cue_count = 0;

    if (rerun->falling == NO_SLOT || rerun->now < rerun->keep_at) return;
    rerun->kept = *clip;
    rerun->fallen = rerun->falling;
    rerun->falling = NO_SLOT;
    rerun->passed = 0;
}

/* The scene as it was between two stills, in a match that is still being played. */
static void restage(Rerun *rerun, const Scene *scene, const Still *from, const Still *to) {
    float share = (float)(rerun->played - from->at) / (float)(to->at - from->at);
    rerun->stage = *scene->stage;
    rerun->stage.map.crumbled_columns = from->crumbled_columns;
    rerun->board = *scene->board;
    rerun->board.status.phase = PHASE_PLAY;
    rerun->scene = *scene;
    rerun->scene.stage = &rerun->stage;
    rerun->scene.board = &rerun->board;
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++) {
        Figure *figure = &rerun->scene.figures[body];
        const Figure *later = &to->figures[body];
        *figure = from->figures[body];
        if (!later->visible || later->life != figure->life) continue;
        figure->x = float_mix(figure->x, later->x, share);
        figure->y = float_mix(figure->y, later->y, share);
    }
}

/* It follows the life that ends in the clip, and then stays where that ended. */
static void follow_the_fallen(Rerun *rerun, bool jumps, Micros elapsed) {
    const Figure *subject = NULL;
    for (int32_t i = rerun->kept.count - 1; i >= 0 && !(subject && i < rerun->passed); i--) {
        const Still *still = still_at(&rerun->kept, i);
        const Figure *figure = &still->figures[rerun->fallen];
        bool is_before = still_at(&rerun->kept, rerun->kept.count - 1)->at - still->at >= AFTERMATH;
        if (is_before && figure->visible && (!subject || figure->life == subject->life))
            subject = figure;
    }
    if (!subject) return;
    float pan = jumps ? 1 : 1 - expf(-PAN_PER_S * (float)elapsed / SECOND);
    rerun->focus = jumps ? (Point){subject->x, subject->y}
                         : (Point){float_mix(rerun->focus.x, subject->x, pan),
                                   float_mix(rerun->focus.y, subject->y, pan)};
}

static void play(Rerun *rerun, const Scene *scene, Micros elapsed) {
    Clip *clip = &rerun->kept;
    Micros step = (Micros)((float)elapsed * SPEED);
    rerun->played += step;
    bool starts = rerun->passed == 0 || rerun->played >= still_at(clip, clip->count - 1)->at;
    if (starts) {
        rerun->played = still_at(clip, 0)->at;
        rerun->passed = 1;
        world_view_reset(rerun->world_view);
    }
    int32_t cued = rerun->passed;
    while (still_at(clip, rerun->passed)->at <= rerun->played) rerun->passed++;
    restage(rerun, scene, still_at(clip, rerun->passed - 1), still_at(clip, rerun->passed));
    for (; cued < rerun->passed; cued++) {
        const Still *still = still_at(clip, cued);
        for (int32_t i = 0; i < still->cue_count; i++)
            world_view_cue(rerun->world_view, &rerun->scene, &still->cues[i]);
    }
    follow_the_fallen(rerun, starts, step);
    world_view_update(rerun->world_view, &rerun->scene, step);
}

void rerun_update(Rerun *rerun, const Scene *scene, Micros elapsed) {
    rerun->is_playing = false;
    if (!scene) return;
    const MatchStatus *status = &scene->board->status;
    if (scene->stage_serial != rerun->stage_serial || status->phase == PHASE_WARMUP)
        rerun_reset(rerun);
    rerun->stage_serial = scene->stage_serial;
    if (status->paused || elapsed < 0) elapsed = 0;
    rerun->now += elapsed;
    rerun->result_age = status->phase == PHASE_RESULT ? rerun->result_age + elapsed : 0;
    record(rerun, scene);
    rerun->is_playing =
        status->phase == PHASE_RESULT && rerun->falling == NO_SLOT && rerun->kept.count > 1;
    if (rerun->is_playing) play(rerun, scene, elapsed);
}

const Scene *rerun_scene(const Rerun *rerun) {
    return rerun->is_playing ? &rerun->scene : NULL;
}

void rerun_draw(Rerun *rerun, Painter *painter, Rect window) {
    if (!rerun->is_playing || window.w <= 0) return;
    world_view_draw_close_up(rerun->world_view, painter, &rerun->scene, window, rerun->focus);
    paint_round_outline(painter, rect_inset(window, -3), 8, 4, THEME.edge);
    paint_text(painter, (Rect){window.x + 8, window.y + 2, window.w - 16, 24}, "The last ring-out",
               (TextStyle){TEXT_SMALL, THEME.text, ALIGN_LEFT, true});
}

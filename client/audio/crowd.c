#include "audio/crowd.h"

#include "netcode/scene_facts.h"

#include <math.h>

static const float WIDEST_PAN = 0.8F; /* one ear alone is tiring on headphones */
static const float FAINTEST_GAIN = 0.04F;
static const float DIN_FADES_IN_S = 0.6F;

static const struct {
    Sound sound;
    float others_gain;
    int32_t gap_ms; /* between two of the crowd's */
} CUE_SOUNDS[CUE_COUNT] = {
    [CUE_JUMP] = {SOUND_JUMP, 0.5F, 160},         [CUE_AIR_JUMP] = {SOUND_AIR_JUMP, 0.5F, 200},
    [CUE_SPRING] = {SOUND_SPRING, 0.6F, 250},     [CUE_LAND] = {SOUND_LAND, 0.5F, 160},
    [CUE_WINDUP] = {SOUND_WINDUP, 0.8F, 140},     [CUE_DASH] = {SOUND_DASH, 0.7F, 160},
    [CUE_BACKSTEP] = {SOUND_BACKSTEP, 0.6F, 200}, [CUE_BUMP] = {SOUND_BUMP, 0.7F, 140},
    [CUE_HIT] = {SOUND_HIT, 0.8F, 120},           [CUE_SPAWN] = {SOUND_SPAWN, 0.5F, 300},
    [CUE_RING_OUT] = {SOUND_RING_OUT, 0.8F, 300}, [CUE_CHAT] = {SOUND_CHAT, 1, 500},
    [CUE_EMOTE] = {SOUND_SMILE, 1, 350},
};

/* Gives `low` for NaN. */
static float within(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

static float pan_of(const Cue *cue, Earshot earshot) {
    float pan = 2 * (cue->x - earshot.x) / earshot.width - 1;
    return isfinite(pan) ? WIDEST_PAN * within(pan, -1, 1) : 0;
}

/* 1 on screen, and a half at a fifth of the screen's width beyond its edge. */
static float nearness_of(const Cue *cue, Earshot earshot) {
    float dx = cue->x - within(cue->x, earshot.x, earshot.x + earshot.width);
    float dy = cue->y - within(cue->y, earshot.y, earshot.y + earshot.height);
    float distance = 5 * hypotf(dx, dy) / earshot.width;
    return within(1 / (1 + distance * distance), 0, 1);
}

void crowd_advance(Crowd *crowd, Micros elapsed) {
    if (elapsed <= 0) return;
    crowd->now += elapsed;
    crowd->din *= expf(-(float)elapsed / SECOND / DIN_FADES_IN_S);
}

static bool breaks_through(Crowd *crowd, CueKind kind, float gain) {
    bool masked = crowd->now < crowd->masks[kind].until && gain < 2 * crowd->masks[kind].gain;
    if (masked || gain < FAINTEST_GAIN) return false;
    crowd->masks[kind].until = crowd->now + CUE_SOUNDS[kind].gap_ms * MILLISECOND;
    crowd->masks[kind].gain = gain;
    return true;
}

Playing crowd_hear(Crowd *crowd, const Scene *scene, const Cue *cue, Earshot earshot) {
    const Playing nothing = {.sound = SOUND_NONE};
    if ((uint32_t)cue->kind >= CUE_COUNT) return nothing;
    Sound sound = CUE_SOUNDS[cue->kind].sound;
    if (cue->kind == CUE_EMOTE)
        sound = (Sound)(SOUND_SMILE + int_clamp(cue->other, 0, EMOTE_COUNT - 1));
    if (cue->kind == CUE_CHAT || cue->kind == CUE_EMOTE)
        return breaks_through(crowd, cue->kind, 1) ? (Playing){sound, BUS_SIGNALS, 1, 0} : nothing;

    float gain = cue->kind == CUE_LAND ? 0.3F + 0.7F * within(cue->strength, 0, 1) : 1;
    float pan = pan_of(cue, earshot);
    if (scene_is_own(scene, cue->body)) return (Playing){sound, BUS_OWN, gain, pan};
    if (cue->kind == CUE_RING_OUT && scene_is_own(scene, cue->other))
        return (Playing){SOUND_SCORE, BUS_OWN, gain, pan};

    gain *= CUE_SOUNDS[cue->kind].others_gain * nearness_of(cue, earshot);
    if (!breaks_through(crowd, cue->kind, gain)) return nothing;
    /* Powers add, so n sounds at 1 / sqrt(n) are about as loud as one. */
    float share = 1 / sqrtf(1 + crowd->din / 2);
    crowd->din += gain;
    return (Playing){sound, BUS_CROWD, gain * share, pan};
}

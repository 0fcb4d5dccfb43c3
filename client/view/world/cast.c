#include "view/world/cast.h"

#include "view/art/effect_art.h"
#include "view/art/emote_art.h"
#include "view/draw/motion.h"
#include "view/draw/theme.h"

/* In pixels a second, for a body of the default size. */
static const float STROLL = 18, FULL_WALK = 190, FAST_FALL = 700;

void cast_cue(Cast *cast, const Cue *cue) {
    if (cue->body < 0 || cue->body >= WORLD_MAX_BODIES) return;
    Performance *performance = &cast->bodies[cue->body];
    switch (cue->kind) {
    case CUE_JUMP:
    case CUE_AIR_JUMP: performance->squash = -0.7F; break;
    case CUE_SPRING:
    case CUE_SPAWN: performance->squash = -1; break;
    case CUE_LAND: performance->squash = float_clamp(0.35F + cue->strength, 0, 1); break;
    case CUE_EMOTE:
        performance->emote = (Emote)cue->other;
        performance->emote_left_s = EMOTE_SHOWN_S;
        return;
    default: return;
    }
    performance->squash_speed = 0;
}

/* A damped spring, solved exactly so that it is the same at any frame rate. */
static void relax(Performance *performance, float elapsed_s) {
    const float damping = 10, frequency = 21;
    float x = performance->squash, swing = (performance->squash_speed + damping * x) / frequency;
    float c = cosf(frequency * elapsed_s), s = sinf(frequency * elapsed_s);
    float decay = fabsf(x) + fabsf(swing) > 1e-3F ? expf(-damping * elapsed_s) : 0;
    performance->squash = decay * (x * c + swing * s);
    performance->squash_speed =
        decay * frequency * (swing * c - x * s) - damping * performance->squash;
}

static float speed_per_s(const Shot *shot, float per_tick) {
    return per_tick * shot->tick_rate / shot->body_scale;
}

static void count_points(Performance *performance, const Shot *shot, int32_t score,
                         float elapsed_s) {
    int64_t gain = (int64_t)score - performance->score;
    performance->score = score;
    performance->gain_age_s += elapsed_s;
    if (!performance->was_visible) performance->gain = 0;
    if (!performance->was_visible || shot->status->phase != PHASE_PLAY || gain <= 0 || gain > 99)
        return;
    performance->gain = (int32_t)gain;
    performance->gain_age_s = 0;
}

void cast_update(Cast *cast, const Shot *shot, float elapsed_s) {
    bool visible[WORLD_MAX_BODIES] = {0};
    for (const Actor *actor = shot->actors; actor < shot->actors + shot->count; actor++) {
        Performance *performance = &cast->bodies[actor->body];
        visible[actor->body] = true;
        if (actor->card) count_points(performance, shot, actor->card->score, elapsed_s);
        if (!performance->was_visible || performance->life != actor->figure.life)
            performance->alive_s = 0;
        performance->life = actor->figure.life;
        performance->alive_s += elapsed_s;
        float pace = fabsf(speed_per_s(shot, actor->figure.vx)) / FULL_WALK;
        performance->walked_s += (double)(elapsed_s * float_clamp(pace, 0.4F, 1.4F));
        relax(performance, elapsed_s);
    }
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++) {
        cast->bodies[body].was_visible = visible[body];
        cast->bodies[body].emote_left_s = fmaxf(cast->bodies[body].emote_left_s - elapsed_s, 0);
    }
}

static Act act_of(const Shot *shot, const Actor *actor, double seconds) {
    const Figure *figure = &actor->figure;
    if (figure->pose != POSE_FREE) return act_of_pose(figure->pose);
    if (!figure->grounded) return figure->vy < 0 ? ACT_RISE : ACT_FALL;
    if (fabsf(speed_per_s(shot, figure->vx)) > STROLL) return ACT_WALK;
    if (shot_has_won(shot, actor)) return ACT_CHEER;
    bool dozes = actor->card && actor->card->away;
    return dozes || cycle_share(seconds / 3.7) < 0.035F ? ACT_BLINK : ACT_STAND;
}

static int32_t squash_step(const Performance *performance, const Shot *shot, const Actor *actor) {
    if (actor->figure.pose != POSE_FREE) return 0;
    float squash = performance->squash;
    if (!actor->figure.grounded)
        squash = fminf(squash, -0.5F * fabsf(speed_per_s(shot, actor->figure.vy)) / FAST_FALL);
    return (int32_t)lroundf(float_clamp(squash, -0.8F, 1) * CHARACTER_MAX_SQUASH);
}

bool actor_is_marked(const Actor *actor, int32_t marked_slot) {
    return actor->seat != NO_SEAT || (actor->card && actor->body == marked_slot);
}

Color actor_mark_color(const Actor *actor) {
    return actor->seat != NO_SEAT ? costume_tag_color(actor->costume) : THEME.text;
}

/* A body at rest keeps to the tiles' pixels. A moving one keeps to the camera's exact place, or it
 * would shiver by a pixel while the camera follows it. */
Rect cast_box(const Lens *lens, const Actor *actor) {
    return rect_moved(lens_rect(lens, actor->box), actor->figure.vx != 0 ? lens->remainder.x : 0,
                      actor->figure.grounded ? 0 : lens->remainder.y);
}

static CharacterLook look_of(const Performance *performance, const Lens *lens, const Shot *shot,
                             const Actor *actor, double seconds) {
    const Figure *figure = &actor->figure;
    double own_time = seconds + actor->body * 0.83;
    Act act = act_of(shot, actor, own_time);
    /* One who is shoved turns to see by whom, and so leans the way it is going. */
    bool is_shoved = act == ACT_RESIST || act == ACT_CARRIED || act == ACT_STAGGER;
    int32_t squash = squash_step(performance, shot, actor);
    if (squash != 0 && figure->grounded) act = ACT_STAND;
    double time = act == ACT_WALK ? performance->walked_s : own_time;
    return (CharacterLook){
        .costume = actor->costume,
        .width = shot->body_width * lens->art_zoom,
        .height = shot->body_height * lens->art_zoom,
        .act = (int32_t)act,
        .frame = squash == 0 ? act_frame(act, time) : 0,
        .squash = squash,
        .faces_left = is_shoved && fabsf(figure->vx) > 0.1F ? figure->vx > 0 : figure->faces_left};
}

static bool is_a_threat(const CharacterLook *look) {
    return look->act == ACT_WIND_UP || look->act == ACT_DASH;
}

/* When a crowd needs many new sprites at once, some keep their last one a little longer. The start
 * and the end of an attack never wait, because players react to them. */
static bool can_wait(Painter *painter, const CharacterLook *look, const CharacterLook *shown) {
    bool same_move = look->act == shown->act && look->faces_left == shown->faces_left;
    return (same_move || (!is_a_threat(look) && !is_a_threat(shown))) &&
           look->height == shown->height && look->costume.head == shown->costume.head &&
           painter_would_stall(painter, character_sketch, look, sizeof *look);
}

static void draw_signs(Painter *painter, const Lens *lens, const Actor *actor, double seconds) {
    Rect box = cast_box(lens, actor);
    Point middle = rect_middle(box);
    float height = fmaxf(actor->box.h, actor->box.w) * lens->art_zoom;
    if (actor->figure.shielded) {
        Sprite bubble = effect_sprite(painter, EFFECT_BUBBLE, cycle_share(seconds * 1.5),
                                      height * 0.76F, 0, HEX_COLOR(0xC8F4FF));
        lens_blit(lens, painter, bubble, (Point){middle.x, middle.y - box.h * 0.06F});
    }
    if (actor->figure.pose == POSE_WINDUP) {
        bool left = actor->figure.faces_left;
        Sprite charge = effect_sprite(painter, EFFECT_CHARGE, cycle_share(seconds * 7),
                                      height * 0.34F, left ? 3 : 1, THEME.accent);
        lens_blit(lens, painter, charge,
                  (Point){middle.x + box.w * (left ? -1.05F : 1.05F), middle.y + box.h * 0.08F});
    }
}

void cast_draw(Cast *cast, Painter *painter, const Lens *lens, const Shot *shot,
               int32_t marked_slot, bool halos, double seconds) {
    for (int marked = 0; marked < 2; marked++) {
        for (const Actor *actor = shot->actors; actor < shot->actors + shot->count; actor++) {
            Rect box = cast_box(lens, actor);
            if (actor_is_marked(actor, marked_slot) != marked ||
                !rect_overlaps(rect_inset(box, -fmaxf(box.w, box.h)), lens->output))
                continue;
            Performance *performance = &cast->bodies[actor->body];
            CharacterLook look = look_of(performance, lens, shot, actor, seconds);
            if (marked && halos) look.halo = UNTINTED;
            if (marked || !can_wait(painter, &look, &performance->shown)) performance->shown = look;
            lens_blit(lens, painter, character_sprite(painter, &performance->shown),
                      (Point){box.x + box.w / 2, box.y + box.h});
            draw_signs(painter, lens, actor, seconds);
        }
    }
}

#include "view/world/effects.h"

#include "view/art/tile_art.h"
#include "view/draw/motion.h"
#include "view/draw/theme.h"

static const Color DUST = HEX_RGB(0xFFF3E4);
static const float UPWARD = TURN * 0.75F, TRAIL_BEAT_S = 1.0F / 30;

static const struct {
    float gravity, drag; /* a second */
    bool in_front;
} PHYSICS[EFFECT_COUNT] = {
    [EFFECT_PUFF] = {-40, 6, false},       [EFFECT_STREAK] = {0, 4, false},
    [EFFECT_STAR] = {420, 2.5F, true},     [EFFECT_CHUNK] = {700, 0.3F, false},
    [EFFECT_CONFETTI] = {260, 2.6F, true},
};

/* With more bodies than this, what happens to others is played down. */
enum { CROWD = 12 };

/* Makes particles at one place. Its lengths are for a body of the default size. */
typedef struct {
    Effects *effects;
    float scale;
    Point at;
} Source;

static Source source_at(Effects *effects, const Shot *shot, Point at) {
    return (Source){effects, shot->body_scale, at};
}

static Source beside(Source source, float dx, float dy) {
    source.at = (Point){source.at.x + dx * source.scale, source.at.y + dy * source.scale};
    return source;
}

static bool is_near_view(const Effects *effects, Point at, float margin) {
    return effects->seen.w == 0 || rect_holds(rect_inset(effects->seen, -margin), at);
}

static void emit(Source source, Particle particle) {
    Effects *effects = source.effects;
    particle.at = source.at;
    particle.radius *= source.scale;
    particle.speed = (Point){particle.speed.x * source.scale, particle.speed.y * source.scale};
    /* Dust leaves room for what matters more. */
    int32_t room = particle.kind == EFFECT_PUFF ? EFFECTS_MAX_PARTICLES / 2 : EFFECTS_MAX_PARTICLES;
    if (effects->count < room &&
        is_near_view(effects, source.at, 60 * source.scale + particle.radius))
        effects->particles[effects->count++] = particle;
}

static void flash(Source source, EffectKind kind, float radius, float life_s, Color color) {
    emit(source, (Particle){kind, .radius = radius, .life_s = life_s, .color = color});
}

typedef struct {
    EffectKind kind;
    int32_t count;
    float angle, spread, speed, radius, life_s;
    Color color;
} Spray;

static void spray(Source source, Spray spray) {
    Rng *rng = &source.effects->rng;
    for (int32_t i = 0; i < spray.count; i++) {
        float share = ((float)i + random_between(rng, 0, 1)) / (float)spray.count - 0.5F;
        Point speed = point_at_angle((Point){0}, spray.angle + spray.spread * share,
                                     spray.speed * random_between(rng, 0.45F, 1));
        /* Few sizes, so that they share their sprites. */
        emit(source, (Particle){spray.kind, .speed = speed,
                                .radius = spray.radius * (rng_one_in(rng, 2) ? 1 : 0.7F),
                                .life_s = spray.life_s * random_between(rng, 0.7F, 1),
                                .color = spray.color});
    }
}

/* `side` is 1 for the right and -1 for the left. */
static void kick_dust(Source feet, float side, int32_t count, float speed) {
    float angle = UPWARD + side * TURN * 0.21F;
    spray(beside(feet, 4 * side, -2),
          (Spray){EFFECT_PUFF, count, angle, 0.5F, speed, 4, 0.42F, DUST});
}

static void shake(Effects *effects, Point at, float trauma) {
    if (is_near_view(effects, at, 100)) effects->trauma = fmaxf(effects->trauma, trauma);
}

/* A body that left the stage bursts back in from that edge. On spikes it bursts where it is. */
static void ring_out(Effects *effects, const Shot *shot, Point at, Color color, bool loud) {
    Rect stage = shot_stage(shot);
    Point inside = {float_clamp(at.x, 0, stage.w), fminf(at.y, stage.h)};
    int32_t turns = at.y > stage.h ? 0 : at.x < 0 ? 1 : at.x > stage.w ? 3 : 0;
    bool left_stage = inside.x != at.x || inside.y != at.y;
    float angle = UPWARD + TURN / 4 * (float)turns, spread = left_stage ? 1.3F : 4;
    Source source = source_at(effects, shot, inside);
    if (loud) {
        flash(source, EFFECT_RING, 56, 0.4F, THEME.text);
        spray(source, (Spray){EFFECT_PUFF, 8, angle, 2.8F, 260, 10, 0.6F, DUST});
        spray(source, (Spray){EFFECT_STAR, 7, angle, spread, 560, 6.5F, 0.9F, THEME.accent});
    }
    if (left_stage) {
        emit(source, (Particle){EFFECT_BLAST, .radius = loud ? 170 : 85, .life_s = 0.5F,
                                .quarter_turns = turns, .color = color});
    } else {
        flash(source, EFFECT_IMPACT, loud ? 52 : 30, 0.35F, color);
    }
    spray(source, (Spray){EFFECT_CONFETTI, loud ? 14 : 5, angle, spread, loud ? 620 : 420, 3.4F,
                          1.2F, color});
}

static void hit(Source contact, float heading, bool loud) {
    flash(contact, EFFECT_IMPACT, loud ? 36 : 24, 0.26F, THEME.accent);
    if (loud)
        spray(beside(contact, 0, -10),
              (Spray){EFFECT_STAR, 4, UPWARD + heading * 0.6F, 2, 300, 4.5F, 0.5F, THEME.accent});
}

void effects_cue(Effects *effects, const Scene *scene, const Shot *shot, const Cue *cue) {
    Point at = {cue->x, cue->y};
    if (!is_real_place(at)) return;
    const Actor *actor = shot_actor(shot, cue->body);
    float facing = actor && actor->figure.faces_left ? -1 : 1;
    float heading = actor && actor->figure.vx != 0 ? copysignf(1, actor->figure.vx) : -facing;
    bool is_own = scene_seat_of(scene, cue->body) != NO_SEAT ||
                  (cue->kind == CUE_RING_OUT && scene_seat_of(scene, cue->other) != NO_SEAT);
    bool loud = is_own || shot->count <= CROWD;
    Source middle = source_at(effects, shot, at);
    Source feet = source_at(effects, shot, (Point){at.x, at.y + shot->body_height / 2});
    float strength = cue->kind == CUE_LAND ? float_clamp(cue->strength, 0, 1) : 0.2F;
    switch (cue->kind) {
    case CUE_JUMP:
    case CUE_LAND:
        for (int side = -1; side <= 1; side += 2)
            kick_dust(feet, (float)side, 1 + (int32_t)(3 * strength), 60 + 130 * strength);
        break;
    case CUE_AIR_JUMP: flash(feet, EFFECT_RIPPLE, 18, 0.32F, DUST); break;
    case CUE_SPRING:
        flash(feet, EFFECT_RIPPLE, 28, 0.35F, tile_color(TILE_SPRING, BACKDROP_MOUNTAINS));
        spray(feet, (Spray){EFFECT_STAR, 4, UPWARD, 1.6F, 280, 4, 0.5F, THEME.text});
        break;
    case CUE_WINDUP: kick_dust(feet, -facing, 2, 70); break;
    case CUE_DASH: kick_dust(feet, -facing, 5, 210); break;
    case CUE_BACKSTEP: kick_dust(feet, facing, 3, 120); break;
    case CUE_BUMP:
        if (loud) flash(beside(middle, 9 * facing, -15), EFFECT_IMPACT, 11, 0.2F, DUST);
        break;
    case CUE_HIT:
        hit(beside(middle, -9 * heading, -5), heading, loud);
        if (is_own) shake(effects, at, 0.65F);
        break;
    case CUE_SPAWN:
        if (loud) flash(middle, EFFECT_RING, 32, 0.4F, THEME.text);
        spray(middle, (Spray){EFFECT_PUFF, 6, 0, TURN, 150, 5, 0.4F, DUST});
        break;
    case CUE_RING_OUT:
        ring_out(effects, shot, at, scene_costume_of(scene, cue->body).color, loud);
        if (loud) shake(effects, at, is_own ? 1 : 0.5F);
        break;
    default: break;
    }
}

static void crumble_column(Effects *effects, const Shot *shot, Backdrop backdrop, int32_t column) {
    TileMap whole = shot->map;
    whole.crumbled_columns = 0;
    for (int32_t row = 0; row < whole.height; row++) {
        Tile tile = tile_shown_at(&whole, column, row);
        if (tile == TILE_EMPTY) continue;
        Point at = {((float)column + 0.5F) * shot->tile, ((float)row + 0.5F) * shot->tile};
        Source source = {effects, shot->tile / 20, at};
        spray(source,
              (Spray){EFFECT_CHUNK, 3, UPWARD, TURN, 70, 8, 1.1F, tile_color(tile, backdrop)});
        spray(source, (Spray){EFFECT_PUFF, 2, UPWARD, TURN, 70, 7, 0.5F, DUST});
        shake(effects, at, 0.45F);
    }
}

void effects_crumble(Effects *effects, const Shot *shot, Backdrop backdrop,
                     int32_t columns_before) {
    int32_t end = int_min(shot->map.crumbled_columns, (shot->map.width + 1) / 2);
    for (int32_t column = columns_before; column < end; column++) {
        crumble_column(effects, shot, backdrop, column);
        crumble_column(effects, shot, backdrop, shot->map.width - 1 - column);
    }
}

static void leave_trail(Effects *effects, const Shot *shot, const Actor *actor, uint32_t beat) {
    const Figure *figure = &actor->figure;
    Source feet = source_at(effects, shot, actor_feet(actor));
    float behind = -copysignf(1, figure->vx);
    bool moves = fabsf(figure->vx) * shot->tick_rate > 40 * shot->body_scale;
    bool skids =
        figure->pose == POSE_PUSHED || figure->pose == POSE_CARRIED || figure->pose == POSE_STAGGER;
    if (moves && (figure->pose == POSE_DASH || figure->pose == POSE_BACKSTEP)) {
        flash(beside(feet, 14 * behind, -3 - 24 * cycle_share(beat * 0.618)), EFFECT_STREAK, 15,
              0.22F, beat % 3 ? THEME.text : color_lit(actor->costume.color, 0.3F));
    } else if (moves && figure->grounded && beat % (skids ? 2 : 6) == 0) {
        spray(beside(feet, 5 * behind, -2),
              (Spray){EFFECT_PUFF, 1, UPWARD + behind, 0.6F, 40, skids ? 4 : 2.8F, 0.35F, DUST});
    }
    if (shot_has_won(shot, actor) && beat % 2 == 0)
        spray(beside(feet, 0, -34), (Spray){EFFECT_CONFETTI, 1, UPWARD, 2, 330, 3.4F, 1.4F,
                                            theme_player_color((int32_t)(beat / 2))});
}

static void move_particles(Effects *effects, float scale, float elapsed_s) {
    int32_t kept = 0;
    for (int32_t i = 0; i < effects->count; i++) {
        Particle particle = effects->particles[i];
        particle.age_s += elapsed_s;
        if (particle.age_s >= particle.life_s) continue;
        float left = expf(-PHYSICS[particle.kind].drag * elapsed_s);
        particle.speed.x *= left;
        particle.speed.y =
            particle.speed.y * left + PHYSICS[particle.kind].gravity * scale * elapsed_s;
        particle.at.x += particle.speed.x * elapsed_s;
        particle.at.y += particle.speed.y * elapsed_s;
        effects->particles[kept++] = particle;
    }
    effects->count = kept;
}

void effects_update(Effects *effects, const Shot *shot, float elapsed_s) {
    move_particles(effects, shot->body_scale, elapsed_s);
    effects->trauma = fmaxf(effects->trauma - 2.6F * elapsed_s, 0);
    effects->trail_clock_s += elapsed_s;
    if (effects->trail_clock_s < TRAIL_BEAT_S) return;
    effects->trail_clock_s = fmodf(effects->trail_clock_s, TRAIL_BEAT_S);
    effects->trail_beats++;
    for (const Actor *actor = shot->actors; actor < shot->actors + shot->count; actor++)
        leave_trail(effects, shot, actor, effects->trail_beats + (uint32_t)actor->body);
}

void effects_draw(const Effects *effects, Painter *painter, const Lens *lens, bool behind) {
    for (int32_t i = 0; i < effects->count; i++) {
        const Particle *particle = &effects->particles[i];
        if (PHYSICS[particle->kind].in_front == behind) continue;
        Sprite sprite = effect_sprite(painter, particle->kind, particle->age_s / particle->life_s,
                                      particle->radius * lens->art_zoom, particle->quarter_turns,
                                      particle->color);
        lens_blit(lens, painter, sprite, lens_point(lens, particle->at));
    }
}

Point effects_shake(const Effects *effects, double seconds) {
    float reach = 7 * effects->trauma * effects->trauma;
    return (Point){reach * cycle_wave(seconds * 17), reach * cycle_wave(seconds * 13 + 0.3)};
}

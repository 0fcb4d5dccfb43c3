#include "netcode/surprises.h"

#include "netcode/state.h"

#include <stdlib.h>

const char *const SURPRISE_NAMES[] = {"side", "jump",     "release", "dash",
                                      "drop", "newcomer", "other"};

/* What a guest knew at its last frame. */
typedef struct {
    double correction_px;
    Tick snapshot_tick;
    BodySet bodies;
    Input held[WORLD_MAX_BODIES];
    Upcoming upcoming[WORLD_MAX_BODIES];
} Belief;

struct Surprises {
    const Rig *rig;
    double px[SURPRISE_COUNT];
    Belief beliefs[]; /* by guest */
};

Surprises *surprises_create(const Rig *rig) {
    Surprises *surprises = calloc(1, sizeof *surprises + (size_t)rig->guest_count * sizeof(Belief));
    if (!surprises) abort();
    surprises->rig = rig;
    return surprises;
}

void surprises_destroy(Surprises *surprises) {
    free(surprises);
}

static Input guess(const Belief *belief, int32_t body, Tick tick) {
    const Upcoming *upcoming = &belief->upcoming[body];
    int32_t known = int_min(tick_diff(tick, belief->snapshot_tick), upcoming->count);
    return known > 0 ? upcoming->inputs[known - 1] : belief->held[body];
}

/* A guest's own log has the inputs that it really made. */
static const InputLog *log_of(const Rig *rig, int32_t body) {
    for (const Guest *guest = rig->guests; guest < rig->guests + rig->guest_count; guest++)
        if (guest->scene && guest_slot(guest) == body) return &guest->client->sender.log;
    return NULL;
}

static Surprise first_wrong_guess(const Belief *before, const Belief *now, const InputLog *log,
                                  int32_t body) {
    Tick last = tick_add(now->snapshot_tick, now->upcoming[body].count);
    for (Tick tick = before->snapshot_tick + 1; tick_diff(last, tick) >= 0; tick++) {
        Input guessed = guess(before, body, tick), truth = input_log_input(log, tick, 0);
        unsigned pressed = truth.buttons & ~(unsigned)guessed.buttons;
        if (pressed & (BUTTON_DASH | BUTTON_BACKSTEP)) return SURPRISE_DASH;
        if (pressed & BUTTON_JUMP) return SURPRISE_JUMP;
        if (pressed & BUTTON_DOWN) return SURPRISE_DROP;
        if (truth.move != guessed.move) return SURPRISE_SIDE;
        if (guessed.buttons & ~(unsigned)truth.buttons & BUTTON_JUMP) return SURPRISE_JUMP_RELEASE;
    }
    return SURPRISE_OTHER;
}

static Surprise find_cause(const Rig *rig, const Belief *before, const Belief *now,
                           const Snapshot *snapshot, int32_t own) {
    Surprise cause = SURPRISE_OTHER;
    Fixed nearest = INT32_MAX;
    FOR_EACH_BODY (body, &now->bodies) {
        const InputLog *log = log_of(rig, body);
        if (body == own || !log) continue;
        Surprise surprise = body_set_has(&before->bodies, body)
                                ? first_wrong_guess(before, now, log, body)
                                : SURPRISE_NEWCOMER;
        const Body *me = &snapshot->bodies[own], *other = &snapshot->bodies[body];
        Fixed distance = surprise == SURPRISE_NEWCOMER
                             ? INT32_MAX - 1
                             : int_abs(other->x - me->x) + int_abs(other->y - me->y);
        if (surprise == SURPRISE_OTHER || distance >= nearest) continue;
        nearest = distance;
        cause = surprise;
    }
    return cause;
}

void surprises_see_frame(Surprises *surprises, const Guest *guest) {
    const Snapshots *snapshots = &guest->client->receiver.snapshots;
    const Snapshot *snapshot = snapshots_newest(snapshots);
    Belief *before = &surprises->beliefs[guest - surprises->rig->guests];
    if (snapshot->frame.tick == before->snapshot_tick) return;

    static Belief now;
    now.correction_px = client_stats(guest->client)->correction_px;
    now.snapshot_tick = snapshot->frame.tick;
    now.bodies = snapshot->exact;
    FOR_EACH_BODY (body, &now.bodies) {
        now.held[body] = snapshot->bodies[body].held;
        now.upcoming[body] = snapshots->upcoming[body];
    }
    int32_t own = guest_slot(guest);
    if (now.correction_px > before->correction_px && body_set_has(&before->bodies, own))
        surprises->px[find_cause(surprises->rig, before, &now, snapshot, own)] +=
            now.correction_px - before->correction_px;
    *before = now;
}

double surprises_px(const Surprises *surprises, Surprise cause) {
    return surprises->px[cause];
}

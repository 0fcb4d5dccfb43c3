#include "host/nearby.h"

typedef struct {
    int32_t count;
    struct {
        int32_t body, distance;
    } entries[NEARBY_MAX]; /* nearest first */
} Nearest;

static void offer(Nearest *nearest, int32_t body, int32_t distance) {
    if (nearest->count < NEARBY_MAX)
        nearest->count++;
    else if (distance >= nearest->entries[NEARBY_MAX - 1].distance)
        return;
    int32_t at = nearest->count - 1;
    for (; at > 0 && nearest->entries[at - 1].distance > distance; at--)
        nearest->entries[at] = nearest->entries[at - 1];
    nearest->entries[at].body = body;
    nearest->entries[at].distance = distance;
}

static void insert(Neighbourhood *all, int32_t body) {
    const Look *looks = all->frame->looks;
    int32_t at = all->count++;
    for (; at > 0 && looks[all->bodies[at - 1]].x > looks[body].x; at--)
        all->bodies[at] = all->bodies[at - 1];
    all->bodies[at] = (int16_t)body;
}

void nearby_survey(Neighbourhood *all, const Frame *frame, const Tuning *tuning) {
    int32_t count_before = all->count;
    all->frame = frame;
    all->tuning = tuning;
    all->count = 0;
    BodySet newcomers = frame->present;
    for (int32_t i = 0; i < count_before; i++) {
        int32_t body = all->bodies[i];
        if (!body_set_has(&newcomers, body)) continue;
        body_set_remove(&newcomers, body);
        insert(all, body);
    }
    FOR_EACH_BODY (body, &newcomers) insert(all, body);
    for (int32_t i = 0; i < all->count; i++) all->places[all->bodies[i]] = (int16_t)i;
}

void nearby_add(BodySet *set, const Neighbourhood *all, int32_t own, const BodySet *before,
                int32_t horizon_ticks) {
    const Look *centre = frame_look(all->frame, own);
    if (!centre) return;
    const Tuning *tuning = all->tuning;
    Fixed closing_x = tuning->dash_speed + tuning->walk_speed;
    int32_t reach_x = (3 * tuning->body_width + horizon_ticks * closing_x) / LOOK_UNIT;
    int32_t reach_y =
        (3 * tuning->body_height / 2 + horizon_ticks * tuning->jump_speed) / LOOK_UNIT;
    int32_t leeway = tuning->body_width / LOOK_UNIT;

    Nearest nearest = {0};
    for (int step = -1; step <= 1; step += 2) {
        for (int32_t at = all->places[own] + step; at >= 0 && at < all->count; at += step) {
            int32_t body = all->bodies[at];
            int32_t dx = int_abs(all->frame->looks[body].x - centre->x);
            if (dx > reach_x + leeway) break;
            int32_t dy = int_abs(all->frame->looks[body].y - centre->y);
            int32_t favour = body_set_has(before, body) ? leeway : 0;
            if (dx - favour <= reach_x && dy - favour <= reach_y)
                offer(&nearest, body, dx + dy - favour);
        }
    }
    body_set_add(set, own);
    for (int32_t i = 0; i < nearest.count; i++) body_set_add(set, nearest.entries[i].body);
}

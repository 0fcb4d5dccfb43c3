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

void nearby_add(BodySet *set, const Frame *frame, int32_t own, const BodySet *before,
                const Tuning *tuning, int32_t horizon_ticks) {
    const Look *centre = frame_look(frame, own);
    if (!centre) return;
    Fixed closing_x = tuning->dash_speed + tuning->walk_speed;
    int32_t reach_x = (3 * tuning->body_width + horizon_ticks * closing_x) / LOOK_UNIT;
    int32_t reach_y =
        (3 * tuning->body_height / 2 + horizon_ticks * tuning->jump_speed) / LOOK_UNIT;
    int32_t leeway = tuning->body_width / LOOK_UNIT;

    Nearest nearest = {0};
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++) {
        int32_t dx = int_abs(frame->looks[body].x - centre->x);
        if (dx > reach_x + leeway || body == own || !body_set_has(&frame->present, body)) continue;
        int32_t dy = int_abs(frame->looks[body].y - centre->y);
        int32_t favour = body_set_has(before, body) ? leeway : 0;
        if (dx - favour <= reach_x && dy - favour <= reach_y)
            offer(&nearest, body, dx + dy - favour);
    }
    body_set_add(set, own);
    for (int32_t i = 0; i < nearest.count; i++) body_set_add(set, nearest.entries[i].body);
}

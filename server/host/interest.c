#include "host/interest.h"

typedef struct {
    int32_t count, limit;
    struct {
        int32_t body, distance;
    } entries[INTEREST_MAX]; /* nearest first */
} Nearest;

static void offer(Nearest *nearest, int32_t body, int32_t distance) {
    if (nearest->count < nearest->limit)
        nearest->count++;
    else if (distance >= nearest->entries[nearest->limit - 1].distance)
        return;
    int32_t at = nearest->count - 1;
    for (; at > 0 && nearest->entries[at - 1].distance > distance; at--)
        nearest->entries[at] = nearest->entries[at - 1];
    nearest->entries[at].body = body;
    nearest->entries[at].distance = distance;
}

static void insert(InterestIndex *all, int32_t body) {
    const Look *looks = all->frame->looks;
    int32_t at = all->count++;
    for (; at > 0 && looks[all->bodies[at - 1]].x > looks[body].x; at--)
        all->bodies[at] = all->bodies[at - 1];
    all->bodies[at] = (int16_t)body;
}

void interest_survey(InterestIndex *all, const Frame *frame, const Tuning *tuning) {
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

/* In a look's units. */
typedef struct {
    int32_t x, y;
    int32_t queue_gap, queue_height;
    int32_t favour;
} Reach;

static Reach reach_within(const Tuning *tuning, int32_t ticks) {
    Fixed width = tuning->body_width, height = tuning->body_height;
    return (Reach){
        .x = (3 * width + ticks * (tuning->dash_speed + tuning->walk_speed)) / LOOK_UNIT,
        .y = (3 * height / 2 + ticks * tuning->jump_speed) / LOOK_UNIT,
        .queue_gap = (width + ticks * tuning->walk_speed) / LOOK_UNIT,
        .queue_height = height / LOOK_UNIT,
        .favour = width / LOOK_UNIT,
    };
}

static void search_one_side(Nearest *nearest, const InterestIndex *all, const InterestQuery *search,
                            int step) {
    Reach reach = reach_within(all->tuning, search->horizon_ticks);
    const Look *looks = all->frame->looks, *centre = &looks[search->own];
    int32_t queue_reach = reach.queue_gap;
    for (int32_t at = all->places[search->own] + step; at >= 0 && at < all->count; at += step) {
        int32_t body = all->bodies[at];
        int32_t dx = int_abs(looks[body].x - centre->x), dy = int_abs(looks[body].y - centre->y);
        if (dx - reach.favour > int_max(reach.x, queue_reach)) return;
        int32_t favour = body_set_has(search->before, body) ? reach.favour : 0;
        bool queues = dx - favour <= queue_reach && dy < reach.queue_height;
        if (queues) queue_reach = dx + reach.queue_gap;
        if (queues || (dx - favour <= reach.x && dy - favour <= reach.y))
            offer(nearest, body, dx + dy - favour);
    }
}

void interest_add(BodySet *set, const InterestIndex *all, const InterestQuery *search) {
    if (!frame_look(all->frame, search->own)) return;
    Nearest nearest = {.limit = search->limit};
    search_one_side(&nearest, all, search, -1);
    search_one_side(&nearest, all, search, 1);
    body_set_add(set, search->own);
    for (int32_t i = 0; i < nearest.count; i++) body_set_add(set, nearest.entries[i].body);
}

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

static void insert(InterestIndex *index, int32_t body) {
    const Look *looks = index->frame->looks;
    int32_t at = index->count++;
    for (; at > 0 && looks[index->bodies[at - 1]].x > looks[body].x; at--)
        index->bodies[at] = index->bodies[at - 1];
    index->bodies[at] = (int16_t)body;
}

void interest_index_update(InterestIndex *index, const Frame *frame, const Tuning *tuning) {
    int32_t count_before = index->count;
    index->frame = frame;
    index->tuning = tuning;
    index->count = 0;
    BodySet newcomers = frame->present;
    for (int32_t i = 0; i < count_before; i++) {
        int32_t body = index->bodies[i];
        if (!body_set_has(&newcomers, body)) continue;
        body_set_remove(&newcomers, body);
        insert(index, body);
    }
    FOR_EACH_BODY (body, &newcomers) insert(index, body);
    for (int32_t i = 0; i < index->count; i++) index->places[index->bodies[i]] = (int16_t)i;
}

/* How far away a body may be and still be of interest, in a look's half pixels. */
typedef struct {
    int32_t x, y;                    /* the two could meet within these distances */
    int32_t queue_gap, queue_height; /* bodies this close may push each other in a row */
    int32_t favour; /* is taken off the distance of one that was chosen last time */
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

static void search_one_side(Nearest *nearest, const InterestIndex *index,
                            const InterestQuery *query, int step) {
    Reach reach = reach_within(index->tuning, query->horizon_ticks);
    const Look *looks = index->frame->looks, *centre = &looks[query->own];
    int32_t queue_reach = reach.queue_gap;
    for (int32_t at = index->places[query->own] + step; at >= 0 && at < index->count; at += step) {
        int32_t body = index->bodies[at];
        int32_t dx = int_abs(looks[body].x - centre->x), dy = int_abs(looks[body].y - centre->y);
        if (dx - reach.favour > int_max(reach.x, queue_reach)) return;
        int32_t favour = body_set_has(query->before, body) ? reach.favour : 0;
        bool queues = dx - favour <= queue_reach && dy < reach.queue_height;
        if (queues) queue_reach = dx + reach.queue_gap;
        if (queues || (dx - favour <= reach.x && dy - favour <= reach.y))
            offer(nearest, body, dx + dy - favour);
    }
}

void interest_add(BodySet *set, const InterestIndex *index, const InterestQuery *query) {
    if (!frame_look(index->frame, query->own)) return;
    Nearest nearest = {.limit = query->limit};
    search_one_side(&nearest, index, query, -1);
    search_one_side(&nearest, index, query, 1);
    body_set_add(set, query->own);
    for (int32_t i = 0; i < nearest.count; i++) body_set_add(set, nearest.entries[i].body);
}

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
    /* A dash could hit within this distance, or the client blends a walker in on its way there. */
    int32_t aim_x;
    int32_t favour; /* is taken off the distance of one that was chosen last time */
} Reach;

static Reach reach_within(const Tuning *tuning, int32_t ticks) {
    Fixed width = tuning->body_width, height = tuning->body_height;
    Fixed dash = tuning->dash_ticks * tuning->dash_speed;
    return (Reach){
        .x = (3 * width + ticks * (tuning->dash_speed + tuning->walk_speed)) / LOOK_UNIT,
        .y = (3 * height / 2 + ticks * tuning->jump_speed) / LOOK_UNIT,
        .queue_gap = (width + ticks * tuning->walk_speed) / LOOK_UNIT,
        .queue_height = height / LOOK_UNIT,
        .aim_x = (2 * width + dash + 3 * ticks * tuning->walk_speed) / LOOK_UNIT,
        .favour = width / LOOK_UNIT,
    };
}

typedef struct {
    Nearest in_reach, in_aim;
} Candidates;

static void search_one_side(Candidates *found, const InterestIndex *index,
                            const InterestQuery *query, Reach reach, int step) {
    const Look *looks = index->frame->looks, *centre = &looks[query->own];
    int32_t queue_reach = reach.queue_gap, widest = int_max(reach.x, reach.aim_x);
    for (int32_t at = index->places[query->own] + step; at >= 0 && at < index->count; at += step) {
        int32_t body = index->bodies[at];
        int32_t dx = int_abs(looks[body].x - centre->x), dy = int_abs(looks[body].y - centre->y);
        if (dx - reach.favour > int_max(widest, queue_reach)) return;
        if (dy - reach.favour > reach.y) continue;
        int32_t favour = body_set_has(query->before, body) ? reach.favour : 0;
        bool queues = dx - favour <= queue_reach && dy < reach.queue_height;
        if (queues) queue_reach = dx + reach.queue_gap;
        bool is_level = dy - favour <= reach.y;
        if (queues || (is_level && dx - favour <= reach.x))
            offer(&found->in_reach, body, dx + dy - favour);
        else if (is_level && dx - favour <= reach.aim_x)
            offer(&found->in_aim, body, dx + dy - favour);
    }
}

void interest_add(BodySet *set, const InterestIndex *index, const InterestQuery *query) {
    if (!frame_look(index->frame, query->own)) return;
    int32_t few = int_min(INTEREST_SMALL_FIGHT, query->limit);
    Candidates found = {.in_reach.limit = query->limit, .in_aim.limit = few};
    Reach reach = reach_within(index->tuning, query->horizon_ticks);
    search_one_side(&found, index, query, reach, -1);
    search_one_side(&found, index, query, reach, 1);
    body_set_add(set, query->own);
    for (int32_t i = 0; i < found.in_reach.count; i++)
        body_set_add(set, found.in_reach.entries[i].body);
    for (int32_t i = 0; i < int_min(found.in_aim.count, few - found.in_reach.count); i++)
        body_set_add(set, found.in_aim.entries[i].body);
}

/* Where the first body at or right of `x` is in the index. */
static int32_t first_from(const InterestIndex *index, int32_t x) {
    int32_t low = 0, high = index->count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (index->frame->looks[index->bodies[middle]].x < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* In a look's half pixels. */
typedef struct {
    int32_t x, y;
} Vector;

static void add_around(BodySet *set, const InterestIndex *index, Vector centre, Vector reach,
                       const BodySet *before) {
    int32_t favour = 2 * index->tuning->body_width / LOOK_UNIT;
    for (int32_t at = first_from(index, centre.x - reach.x - favour); at < index->count; at++) {
        int32_t body = index->bodies[at];
        const Look *look = &index->frame->looks[body];
        if (look->x > centre.x + reach.x + favour) break;
        int32_t outside =
            int_max(int_abs(look->x - centre.x) - reach.x, int_abs(look->y - centre.y) - reach.y);
        if (outside <= (body_set_has(before, body) ? favour : 0)) body_set_add(set, body);
    }
}

void interest_add_in_view(BodySet *set, const InterestIndex *index, const ViewQuery *query) {
    enum { FEWEST_CULLED = 24 };
    Area area = query->area;
    Fixed tile = index->tuning->tile_size;
    Vector reach = {area.width * tile / LOOK_UNIT / 2, area.height * tile / LOOK_UNIT / 2};
    Vector centre = {area.left * tile / LOOK_UNIT + reach.x, area.top * tile / LOOK_UNIT + reach.y};
    add_around(set, index, centre, reach, query->before);
    for (int32_t i = 0; i < query->own_count; i++) {
        const Look *own = query->own[i] < 0 ? NULL : frame_look(index->frame, query->own[i]);
        if (own) add_around(set, index, (Vector){own->x, own->y}, reach, query->before);
    }
    int32_t far_count = index->count;
    FOR_EACH_BODY (body, set) far_count--;
    /* Each start and end of culling sends the far looks whole, so it does not end as readily. */
    bool was_culling = false;
    for (int i = 0; i < BODY_SET_WORDS; i++)
        was_culling |= (index->frame->present.words[i] & ~query->before->words[i]) != 0;
    if (far_count < (was_culling ? FEWEST_CULLED / 2 : FEWEST_CULLED)) *set = index->frame->present;
}

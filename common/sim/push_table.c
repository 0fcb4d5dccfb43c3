#include "sim/push_table.h"

#include <stddef.h>

enum {
    WALKS = GAIT_WALK,
    JUMPS = GAIT_AIR,
    BACKSTEPS = GAIT_BACKSTEP,
    DASHES = GAIT_DASH,
    ANY_GAIT = WALKS | JUMPS | DASHES,
};

/* What the other body's drive does, seen from the one that drives into it. */
enum {
    STILL = 1 << 0,
    AWAY = 1 << 1,
    AGAINST_SLOWER = 1 << 2,
    AGAINST_EQUAL = 1 << 3,
    AGAINST_FASTER = 1 << 4,
    AGAINST = AGAINST_SLOWER | AGAINST_EQUAL | AGAINST_FASTER,
    YIELDS = STILL | AWAY,
    NO_STRONGER = YIELDS | AGAINST_SLOWER | AGAINST_EQUAL,
};

typedef enum { ANYWHERE, AT_WALL } Place;

/* Both bodies move at (own * one body's drive + others * the other's drive) / divisor. */
typedef struct {
    int32_t own, others, divisor;
} Blend;

typedef struct {
    PushRow row;
    unsigned one, other, heading;
    Place place;
    Blend result;
} PushRule;

/* clang-format off */
#define HOLD         {0, 0, 1}
#define FULL_SPEED   {1, 0, 1}
#define HALF         {1, 0, 2}
#define QUARTER      {1, 0, 4}
#define DIFFERENCE   {1, 1, 1}
#define OTHERS_SPEED {0, 1, 1}

/* The first row that fits, with either body as "one", decides. */
static const PushRule PUSH_TABLE[] = {
    /* row   one       the other  its drive       its back  both move at */
    {ROW_D1, DASHES,   DASHES,    AGAINST,        ANYWHERE, HOLD},
    {ROW_D5, DASHES,   ANY_GAIT,  AGAINST,        AT_WALL,  HOLD},
    {ROW_D6, DASHES,   ANY_GAIT,  YIELDS,         AT_WALL,  HOLD},
    {ROW_D2, DASHES,   ANY_GAIT,  AGAINST,        ANYWHERE, HALF},
    {ROW_D3, DASHES,   ANY_GAIT,  AWAY,           ANYWHERE, FULL_SPEED},
    {ROW_D4, DASHES,   ANY_GAIT,  STILL,          ANYWHERE, FULL_SPEED},

    {ROW_B1, ANY_GAIT, BACKSTEPS, AWAY,           AT_WALL,  HOLD},
    {ROW_B2, ANY_GAIT, BACKSTEPS, AWAY,           ANYWHERE, OTHERS_SPEED},

    {ROW_A3, JUMPS,    JUMPS,     YIELDS,         AT_WALL,  HOLD},
    {ROW_A4, JUMPS,    WALKS,     YIELDS,         AT_WALL,  HOLD},
    {ROW_A1, JUMPS,    JUMPS,     AGAINST,        ANYWHERE, HOLD},
    {ROW_A5, JUMPS,    WALKS,     AGAINST,        ANYWHERE, HOLD},
    {ROW_W5, ANY_GAIT, ANY_GAIT,  NO_STRONGER,    AT_WALL,  HOLD},
    {ROW_A2, JUMPS,    ANY_GAIT,  STILL,          ANYWHERE, HALF},
    {ROW_A2, WALKS,    JUMPS,     STILL,          ANYWHERE, HALF},

    {ROW_W1, WALKS,    WALKS,     AGAINST_EQUAL,  ANYWHERE, HOLD},
    {ROW_W2, WALKS,    WALKS,     AGAINST_SLOWER, ANYWHERE, DIFFERENCE},
    {ROW_W3, ANY_GAIT, ANY_GAIT,  AWAY,           ANYWHERE, OTHERS_SPEED},
    {ROW_W4, WALKS,    WALKS,     STILL,          ANYWHERE, QUARTER},
};
/* clang-format on */

/* What `other`, which is on the `side` of `one`, does about being pushed. If `one` does not drive
 * into it the result is 0, which fits no row. */
static unsigned heading_of(const Contender *one, const Contender *other, int32_t side) {
    Fixed push = side * one->drive;
    Fixed resistance = -side * other->drive;
    if (push <= 0) return 0;
    if (resistance <= 0) return resistance == 0 ? STILL : AWAY;
    if (resistance == push) return AGAINST_EQUAL;
    return resistance < push ? AGAINST_SLOWER : AGAINST_FASTER;
}

static bool fits(const PushRule *rule, const Contender *one, const Contender *other,
                 unsigned heading) {
    return (rule->heading & heading) && (rule->one & one->gait) && (rule->other & other->gait) &&
           (rule->place == ANYWHERE || other->back_to_wall);
}

static PushVerdict apply(const PushRule *rule, const Contender *one, const Contender *other) {
    Blend blend = rule->result;
    Fixed sum = blend.own * one->drive + blend.others * other->drive;
    return (PushVerdict){rule->row, sum / blend.divisor};
}

PushVerdict push_table_judge(Contender left, Contender right) {
    unsigned from_left = heading_of(&left, &right, 1);
    unsigned from_right = heading_of(&right, &left, -1);
    for (size_t i = 0; i < sizeof PUSH_TABLE / sizeof *PUSH_TABLE; i++) {
        const PushRule *rule = &PUSH_TABLE[i];
        if (fits(rule, &left, &right, from_left)) return apply(rule, &left, &right);
        if (fits(rule, &right, &left, from_right)) return apply(rule, &right, &left);
    }
    return (PushVerdict){ROW_NONE, 0};
}

static void join_side(CrowdSide *side, const CrowdSide *other) {
    side->dashers += other->dashers;
    side->total += other->total;
    side->slowest = int_min(side->slowest, other->slowest);
    side->dash_speed = int_max(side->dash_speed, other->dash_speed);
}

void crowd_join(Crowd *crowd, const Crowd *other) {
    crowd->members += other->members;
    crowd->still += other->still;
    crowd->airborne |= other->airborne;
    join_side(&crowd->leftward, &other->leftward);
    join_side(&crowd->rightward, &other->rightward);
}

static Fixed winning_dash_speed(const CrowdSide *winners, const CrowdSide *losers) {
    return losers->total > 0 ? winners->dash_speed / 2 : winners->dash_speed;
}

Fixed crowd_speed(const Crowd *crowd) {
    const CrowdSide *left = &crowd->leftward;
    const CrowdSide *right = &crowd->rightward;
    if (right->dashers > left->dashers) return winning_dash_speed(right, left);
    if (left->dashers > right->dashers) return -winning_dash_speed(left, right);
    if (left->dashers > 0) return 0;
    if (crowd->airborne && left->total > 0 && right->total > 0) return 0;

    Fixed speed = right->total - left->total;
    if (crowd->still > 0) speed /= (crowd->airborne ? 2 : 4) * crowd->still;
    return int_clamp(speed, -left->slowest, right->slowest);
}

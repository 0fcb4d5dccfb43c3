/* push_table.h: how fast bodies that press on each other move. Private to the simulation. */
#pragma once

#include "sim/fixed.h"
#include "sim/report.h"

typedef enum {
    GAIT_WALK = 1 << 0, /* on the ground: walking, standing, winding up or staggering */
    GAIT_AIR = 1 << 1,
    GAIT_BACKSTEP = 1 << 2, /* comes with one of the two above */
    GAIT_DASH = 1 << 3,     /* comes alone */
} Gait;

typedef struct {
    Fixed drive;
    unsigned gait;
    bool back_to_wall; /* on the side away from the other body */
} Contender;

typedef struct {
    PushRow row;
    Fixed speed;
} PushVerdict;

/* For two bodies in contact, of which at least one drives into the other. */
PushVerdict push_table_judge(Contender left, Contender right);

/* The members of a group that drive toward one side. */
typedef struct {
    int32_t dashers;
    Fixed total, slowest, dash_speed; /* all lengths; `slowest` is INT32_MAX if there is none */
} CrowdSide;

typedef struct {
    int32_t members, still;
    bool airborne;
    CrowdSide leftward, rightward;
} Crowd;

static inline CrowdSide crowd_side_of_one(Fixed speed, bool dashing) {
    bool goes = speed > 0;
    Fixed total = int_max(speed, 0);
    return (CrowdSide){goes && dashing, total, goes ? speed : INT32_MAX, dashing ? total : 0};
}

static inline Crowd crowd_of_one(Fixed drive, bool dashing, bool airborne) {
    return (Crowd){
        .members = 1,
        .still = drive == 0,
        .airborne = airborne,
        .leftward = crowd_side_of_one(-drive, dashing),
        .rightward = crowd_side_of_one(drive, dashing),
    };
}

void crowd_join(Crowd *crowd, const Crowd *other);

/* The speed of a whole group. For two bodies away from walls it agrees with the table. */
Fixed crowd_speed(const Crowd *crowd);

/* pose.h: what a body is seen to be doing. In the protocol and in replays: add to the end. */
#pragma once

typedef enum {
    POSE_FREE, /* standing, walking or flying: its motion tells which */
    POSE_PUSHING,
    POSE_PUSHED,
    POSE_WINDUP,
    POSE_DASH,
    POSE_BACKSTEP,
    POSE_CARRIED, /* by a dash */
    POSE_STAGGER,
    POSE_CROUCH, /* about to jump */
    POSE_WINDED,
    POSE_COUNT,
} Pose;

/* The dashes taken that fill a stagger meter. A look counts no further. */
enum { STAGGER_METER_HITS = 6 };

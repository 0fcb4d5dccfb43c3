/* stance.h: how a character holds itself in each frame of each act. It faces right. */
#pragma once

#include "view/draw/geometry.h"
#include "wire/pose.h"

typedef enum {
    ACT_STAND,
    ACT_BLINK,
    ACT_WALK,
    ACT_RISE,
    ACT_FALL,
    ACT_PUSH,
    ACT_RESIST,
    ACT_WIND_UP,
    ACT_DASH,
    ACT_BACKSTEP,
    ACT_CARRIED,
    ACT_STAGGER,
    ACT_CROUCH,
    ACT_PANT,
    ACT_CHEER,
    ACT_COUNT,
} Act;

typedef enum {
    EYES_OPEN,
    EYES_SHUT,
    EYES_FIERCE,
    EYES_WIDE,
    EYES_WINCE,
    EYES_DIZZY,
    EYES_GLAD
} Eyes;
typedef enum { MOUTH_SMILE, MOUTH_GRIN, MOUTH_TEETH, MOUTH_OH, MOUTH_FROWN } Mouth;

/* Lengths are those of character.h, from between the feet. */
typedef struct {
    float lean;    /* forward, in radians */
    float stretch; /* taller and thinner above 0, squashed below */
    Point shift;   /* of all but the feet */
    Point near_hand, far_hand, near_foot, far_foot;
    Point gaze;
    Eyes eyes;
    Mouth mouth;
    float glow; /* towards white */
    bool sweats, sees_stars;
    float star_angle;
} Stance;

/* The act of any pose but POSE_FREE, for which it is ACT_STAND. */
Act act_of_pose(Pose pose);

/* The frame of the act at a time. */
int32_t act_frame(Act act, double seconds);

Stance stance_of(Act act, int32_t frame);

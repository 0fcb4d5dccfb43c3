#include "view/art/stance.h"

#include "view/draw/motion.h"

typedef struct {
    Stance stance;
    int32_t frames;
    float cycles_per_s;
    /* How far each part swings over a cycle. */
    float stride, hand_swing, sway, bounce;
} ActRule;

static const ActRule ACTS[ACT_COUNT] = {
    [ACT_STAND] = {{.near_hand = {-7.6F, -10.5F},
                    .far_hand = {9, -11},
                    .near_foot = {-3.8F, 0},
                    .far_foot = {4.2F, 0}},
                   .frames = 2,
                   .cycles_per_s = 0.9F,
                   .bounce = 0.3F},
    [ACT_BLINK] = {{.near_hand = {-7.6F, -10.5F},
                    .far_hand = {9, -11},
                    .near_foot = {-3.8F, 0},
                    .far_foot = {4.2F, 0},
                    .eyes = EYES_SHUT},
                   .frames = 1},
    [ACT_WALK] = {{.lean = 0.12F,
                   .near_hand = {-5.5F, -10.5F},
                   .far_hand = {7.5F, -12},
                   .near_foot = {-0.5F, 0},
                   .far_foot = {0.5F, 0},
                   .gaze = {0.3F, 0}},
                  .frames = 6,
                  .cycles_per_s = 3,
                  .stride = 5.8F,
                  .hand_swing = 3.5F,
                  .bounce = 0.8F},
    [ACT_RISE] = {{.lean = 0.05F,
                   .near_hand = {-9, -9},
                   .far_hand = {12.5F, -21},
                   .near_foot = {-4, 0.8F},
                   .far_foot = {5, -2.5F},
                   .gaze = {0, -0.9F},
                   .mouth = MOUTH_GRIN},
                  .frames = 1},
    [ACT_FALL] = {{.lean = -0.04F,
                   .near_hand = {-13, -19},
                   .far_hand = {13, -20},
                   .near_foot = {-5, -0.8F},
                   .far_foot = {5, 0},
                   .gaze = {0, 1},
                   .mouth = MOUTH_OH},
                  .frames = 1},
    [ACT_PUSH] = {{.lean = 0.26F,
                   .stretch = -0.05F,
                   .shift = {-3.2F, 0},
                   .near_hand = {10, -13},
                   .far_hand = {10.5F, -19},
                   .near_foot = {-7.5F, 0},
                   .far_foot = {-2.5F, 0},
                   .eyes = EYES_FIERCE,
                   .mouth = MOUTH_TEETH},
                  .frames = 4,
                  .cycles_per_s = 3,
                  .stride = 2.6F},
    [ACT_RESIST] = {{.lean = -0.2F,
                     .stretch = -0.04F,
                     .shift = {0.5F, 0},
                     .near_hand = {-12.5F, -15},
                     .far_hand = {10, -15},
                     .near_foot = {-4, 0},
                     .far_foot = {6.5F, -0.6F},
                     .eyes = EYES_WIDE,
                     .mouth = MOUTH_FROWN,
                     .sweats = true},
                    .frames = 2,
                    .cycles_per_s = 6,
                    .sway = 0.025F},
    [ACT_WIND_UP] = {{.lean = -0.2F,
                      .stretch = -0.2F,
                      .shift = {-1.5F, 0},
                      .near_hand = {-10, -14},
                      .far_hand = {8, -9},
                      .near_foot = {-6, 0},
                      .far_foot = {5.5F, 0},
                      .gaze = {0.4F, 0},
                      .eyes = EYES_FIERCE,
                      .mouth = MOUTH_TEETH,
                      .glow = 0.45F},
                     .frames = 2,
                     .cycles_per_s = 15,
                     .sway = 0.04F},
    [ACT_DASH] = {{.lean = 0.5F,
                   .stretch = -0.06F,
                   .shift = {-3.5F, -0.5F},
                   .near_hand = {10.5F, -16},
                   .far_hand = {10, -22.5F},
                   .near_foot = {-11, -3.5F},
                   .far_foot = {-5, -0.5F},
                   .gaze = {0.4F, -0.3F},
                   .eyes = EYES_FIERCE,
                   .mouth = MOUTH_GRIN},
                  .frames = 1},
    [ACT_BACKSTEP] = {{.lean = -0.3F,
                       .stretch = 0.05F,
                       .shift = {1.5F, -1.2F},
                       .near_hand = {8.5F, -9},
                       .far_hand = {11.5F, -16},
                       .near_foot = {1.5F, -0.8F},
                       .far_foot = {8.5F, -3},
                       .gaze = {0.4F, 0.3F},
                       .eyes = EYES_GLAD},
                      .frames = 1},
    [ACT_CARRIED] = {{.lean = -0.42F,
                      .stretch = 0.1F,
                      .shift = {2, -1},
                      .near_hand = {-13, -21},
                      .far_hand = {14, -18},
                      .near_foot = {3, -1},
                      .far_foot = {10, -4.5F},
                      .eyes = EYES_WINCE,
                      .mouth = MOUTH_OH,
                      .glow = 0.3F},
                     .frames = 1},
    [ACT_STAGGER] = {{.lean = -0.16F,
                      .near_hand = {-13, -15},
                      .far_hand = {13, -12},
                      .near_foot = {-3, 0},
                      .far_foot = {5, -1},
                      .eyes = EYES_DIZZY,
                      .mouth = MOUTH_FROWN,
                      .sees_stars = true},
                     .frames = 4,
                     .cycles_per_s = 4,
                     .stride = 2,
                     .sway = 0.16F},
    [ACT_CROUCH] = {{.stretch = -0.26F,
                     .near_hand = {-10, -7},
                     .far_hand = {10.5F, -7},
                     .near_foot = {-5.5F, 0},
                     .far_foot = {5.5F, 0},
                     .gaze = {0, -0.9F}},
                    .frames = 1},
    [ACT_PANT] = {{.lean = 0.3F,
                   .stretch = -0.16F,
                   .shift = {-1.5F, 0},
                   .near_hand = {-3, -6},
                   .far_hand = {8, -6},
                   .near_foot = {-5, 0},
                   .far_foot = {5, 0},
                   .eyes = EYES_SHUT,
                   .mouth = MOUTH_OH,
                   .sweats = true},
                  .frames = 2,
                  .cycles_per_s = 5,
                  .bounce = 0.7F},
    [ACT_CHEER] = {{.stretch = 0.04F,
                    .shift = {0, -1},
                    .near_hand = {-13.5F, -24},
                    .far_hand = {13.5F, -24},
                    .near_foot = {-4.5F, 0},
                    .far_foot = {4.5F, 0},
                    .eyes = EYES_GLAD,
                    .mouth = MOUTH_GRIN},
                   .frames = 8,
                   .cycles_per_s = 1.4F,
                   .sway = 0.12F,
                   .bounce = 1},
};

Act act_of_pose(Pose pose) {
    switch (pose) {
    case POSE_PUSHING: return ACT_PUSH;
    case POSE_PUSHED: return ACT_RESIST;
    case POSE_WINDUP: return ACT_WIND_UP;
    case POSE_DASH: return ACT_DASH;
    case POSE_BACKSTEP: return ACT_BACKSTEP;
    case POSE_CARRIED: return ACT_CARRIED;
    case POSE_STAGGER: return ACT_STAGGER;
    case POSE_CROUCH: return ACT_CROUCH;
    case POSE_WINDED: return ACT_PANT;
    default: return ACT_STAND;
    }
}

int32_t act_frame(Act act, double seconds) {
    return cycle_frame(seconds * ACTS[act].cycles_per_s, ACTS[act].frames);
}

Stance stance_of(Act act, int32_t frame) {
    const ActRule *rule = &ACTS[act];
    Stance stance = rule->stance;
    /* Half a frame in, so that even two frames reach both ends of a swing. */
    float angle = rule->frames > 1 ? TURN * ((float)frame + 0.5F) / (float)rule->frames : 0;
    float swing = sinf(angle), lift = cosf(angle);
    stance.near_foot.x += rule->stride * swing;
    stance.near_foot.y -= rule->stride * 0.5F * fmaxf(lift, 0);
    stance.far_foot.x -= rule->stride * swing;
    stance.far_foot.y -= rule->stride * 0.5F * fmaxf(-lift, 0);
    stance.near_hand.x -= rule->hand_swing * swing;
    stance.far_hand.x += rule->hand_swing * swing;
    stance.lean += rule->sway * swing;
    /* With frames enough, it bounces once for each foot. */
    stance.shift.y -= rule->bounce * (rule->frames > 2 ? 2 * fabsf(lift) : swing);
    stance.star_angle = angle;
    return stance;
}

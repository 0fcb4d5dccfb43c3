/* aim.h: measures how far the opponent that a guest is about to hit is drawn from where the server
 * has it on that tick. That opponent is the nearest body in the path of the guest's dash, from the
 * start of the wind-up until the hit. */
#pragma once

#include "netcode/rig.h"

enum { AIM_TICKS = 128, AIM_PLAYERS = 16, AIM_BUCKETS = 512, AIM_BUCKETS_PER_PX = 4 };

typedef struct {
    int32_t body;
    float x, y;
} AimSight;

/* A tick is drawn before or after the server plays it, so both are kept and compared later. */
typedef struct {
    Tick tick;
    int32_t sight_count;
    AimSight sights[AIM_PLAYERS];
    Body bodies[AIM_PLAYERS];
} AimTick;

/* Start it zeroed. It is for rigs of up to AIM_PLAYERS. */
typedef struct {
    AimTick ticks[AIM_TICKS];
    uint32_t counts[AIM_BUCKETS], samples;
    double sum_px;
} Aim;

/* Call the first for each frame, and the second after each update of the host. */
void aim_see_frame(Aim *aim, const Guest *guest);
void aim_see_server(Aim *aim, const World *world);

double aim_mean_px(const Aim *aim);
double aim_percentile_px(const Aim *aim, uint32_t percentile);

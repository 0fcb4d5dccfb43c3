/* reconcile.h: puts interpolation, prediction and smoothing together into the scene. */
#pragma once

#include "netcode/state.h"

void picture_start(Client *client, Tick tick);

/* Predicts again from the newest snapshot, without any body being seen to jump. */
void picture_correct(Client *client);

void picture_draw(Client *client, Micros now);

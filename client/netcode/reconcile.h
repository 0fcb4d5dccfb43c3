/* reconcile.h: puts interpolation, prediction and smoothing together into the scene. */
#pragma once

#include "netcode/state.h"

Bracket bracket_at(const Client *client, TickTime time);

void reconcile_start(Client *client, Tick tick);

/* Predicts again from the newest snapshot, without any body being seen to jump. */
void reconcile(Client *client);

/* blend.h: where the interpolated past and the predicted future meet.
 *
 * One's own body is drawn ahead of the server and far bodies behind it. A body that comes close is
 * moved, by its distance, from the one time to the other, so that contact is drawn as it is played.
 * There is no such hurry when it leaves, so it drifts back. */
#pragma once

#include "netcode/prediction.h"

enum { MAX_BLEND_HORIZON_TICKS = 30 };

/* Moves the body's share on by `elapsed_ticks`, and blends by it. `figure` is the body as
 * interpolated. */
Figure blend_figure(Prediction *prediction, const ConfirmedState *confirmed, int32_t body,
                    Figure figure, TickTime input_time, float elapsed_ticks);

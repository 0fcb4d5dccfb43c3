/* blend.h: where the interpolated past and the predicted future meet.
 *
 * One's own body is drawn predicted, ahead of the server, and far bodies are drawn interpolated,
 * behind it. If a neighbour were drawn in the past as well, the player would bump into it where it
 * is not seen. So the closer a body comes, the more it is drawn at its predicted place. When it
 * leaves there is no hurry, and it drifts back slowly to its interpolated place. */
#pragma once

#include "netcode/prediction.h"

enum { MAX_BLEND_HORIZON_TICKS = 30 };

/* Takes the body as interpolated, in `figure`, and returns it as blended. It also updates the
 * body's predicted share for the `elapsed_ticks` since the last frame. */
Figure blend_figure(Prediction *prediction, const ConfirmedState *confirmed, int32_t body,
                    Figure figure, TickTime play_time, float elapsed_ticks);

/* input_delay.h: chooses how many ticks after a press its motion is shown.
 *
 * An opponent's press takes about a round trip to get here, and until then prediction guesses.
 * With an input delay the inputs go to the server just as early, but the prediction runs that many
 * ticks less far, so it guesses less. The delay therefore costs no time against other players, and
 * each player can choose their own. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>
#include <stdint.h>

enum { INPUT_DELAY_MAX_TICKS = 4, INPUT_DELAY_MAX_AUTO_TICKS = 2 };

/* What a player can set: an index into INPUT_DELAY_CHOICES, which ends with NULL. */
typedef int32_t InputDelayChoice;
enum {
    INPUT_DELAY_AUTO,
    INPUT_DELAY_NONE, /* add ticks to it for the other fixed delays */
    INPUT_DELAY_CHOICE_COUNT = INPUT_DELAY_NONE + INPUT_DELAY_MAX_TICKS + 1,
};
extern const char *const INPUT_DELAY_CHOICES[INPUT_DELAY_CHOICE_COUNT + 1];

/* Start it zeroed. */
typedef struct {
    int32_t ticks;
    bool suits_link; /* it has been chosen from a measured round trip */
} InputDelay;

typedef struct {
    InputDelayChoice choice;
    Micros round_trip; /* NEVER until it has been measured */
    Micros tick_length;
    bool is_steering; /* a change would be felt, as an own body is in play */
} InputDelayFacts;

/* A fixed delay holds at once. INPUT_DELAY_AUTO waits for a measurement, and from then on changes
 * only while nobody is steering, so that timing feels constant. */
void input_delay_update(InputDelay *delay, const InputDelayFacts *facts);

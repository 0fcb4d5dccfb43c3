/* trial.h: a scenario under test. Each step also runs it mirrored, with its slots swapped, and
 * both, and fails unless all four agree. One trial runs at a time. */
#pragma once

#include "scenario/scenario.h"
#include "support/check.h"

/* A floor at y = 100 from x = 0 to 800, between walls. A steady body stands on it at y = 70. */
#define TRIAL_HALL                                                                                 \
    "sides walls\nmap\n"                                                                           \
    "........................................\n........................................\n"         \
    "........................................\n........................................\n"         \
    "........................................\n########################################\nend\n"

enum { A, B, C, D };

/* `format` gives a scenario without its ticks line. It starts from chaos_steady_tuning. */
void trial_start(const char *format, ...) PRINTF_LIKE(1, 2);

/* The same, from `classic`. */
void trial_start_classic(const char *format, ...) PRINTF_LIKE(1, 2);

/* Runs on to the end of `tick`. */
void trial_run_to(int32_t tick);

/* May be changed between steps. */
World *trial_world(void);
Body *trial_body(int32_t slot);
const BodyReport *trial_report(int32_t slot);

/* How far the body moved in x in the last tick. */
Fixed trial_moved(int32_t slot);

/* From the right side of `left` to the left side of `right`. */
Fixed trial_gap(int32_t left, int32_t right);

/* A cmocka group teardown. */
int trial_end(void **state);

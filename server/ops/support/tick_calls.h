/* tick_calls.h: lets other threads have a function run on the tick's thread, between two ticks.
 * They wait for it; it never waits for them. */
#pragma once

#include "base/os/os_service.h"

typedef struct TickCalls TickCalls;

/* Borrows the waker that the tick's thread waits on. Returns NULL without memory. */
TickCalls *tick_calls_create(const OsWaker *waker);
void tick_calls_destroy(TickCalls *calls);

/* Returns true once `function` has run, or false if it never will: the tick's thread did not come
 * by `deadline` (may be NEVER), or has closed. */
bool tick_calls_run(TickCalls *calls, void (*function)(void *context), void *context,
                    Micros deadline);

/* For the tick's thread, when it is woken. Runs one call at most. */
void tick_calls_serve(TickCalls *calls);
void tick_calls_close(TickCalls *calls);

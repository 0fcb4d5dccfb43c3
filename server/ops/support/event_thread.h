/* event_thread.h: a libevent loop on a thread of its own. */
#pragma once

#include "base/error.h"
#include "base/micros.h"

#include <event2/event.h>

typedef struct EventThread EventThread;

/* `on_nudge` may be NULL. */
EventThread *event_thread_create(void (*on_nudge)(void *context), void *context, Error *error);

/* Other threads may use it only before the start and after the stop. */
struct event_base *event_thread_base(const EventThread *thread);
bool event_thread_start(EventThread *thread, Error *error);

/* Has the thread call `on_nudge` soon. Never waits. */
void event_thread_nudge(EventThread *thread);

/* Returns false if the thread is still busy at `deadline`, say with a disk that hangs. Then nothing
 * that it uses may be freed. Both take NULL. */
bool event_thread_stop(EventThread *thread, Micros deadline);
void event_thread_destroy(EventThread *thread);

/* http.h: the read-only routes /metrics, /healthz and /status. */
#pragma once

#include "ops/observe/observer.h"

#include <event2/event.h>

typedef struct Http Http;

/* `observer` belongs to the thread that runs `base`. */
Http *http_create(struct event_base *base, NetAddress address, Observer *observer, Error *error);
void http_destroy(Http *http);

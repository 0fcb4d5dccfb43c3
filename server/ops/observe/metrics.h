/* metrics.h: an observation in Prometheus's text format. The names are public, and stay. */
#pragma once

#include "base/os/os_service.h"
#include "ops/ticker/ticker.h"

#include <event2/buffer.h>

void metrics_write(struct evbuffer *out, const Observation *observation, OsUsage usage);

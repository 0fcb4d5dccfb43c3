/* listener_guard.h: stops a listener for a moment when there are too many connections or no more
 * files, so that a flood neither spins a core nor takes the files that bans need. */
#pragma once

#include <event2/listener.h>

void listener_guard(struct evconnlistener *listener);

/* Call for each new connection. */
void listener_guard_count(struct evconnlistener *listener);

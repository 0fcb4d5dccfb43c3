/* receive.h: all that comes in from clients. Inputs and requests: nothing else has any effect. */
#pragma once

#include "host/state.h"

void receive_all(Host *host);

/* Ends the connections that have gone quiet. */
void receive_check_deadlines(Host *host);

/* download.h: getting the stage that the server offers. */
#pragma once

#include "netcode/state.h"

void download_begin(Client *client, const StageOffer *offer);
void download_add(Client *client, const uint8_t *bytes, size_t size);

/* Ends play on the present stage, which stays on show, and drops any download. */
void download_abandon(Client *client);

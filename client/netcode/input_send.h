#pragma once

#include "netcode/state.h"

void play_update(Client *client);

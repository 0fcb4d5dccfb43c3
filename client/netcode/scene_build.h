#pragma once

#include "netcode/state.h"

void scene_build(Client *client, Micros now);

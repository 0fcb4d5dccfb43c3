/* learning.h: the screens that teach the game. */
#pragma once

#include "app/screens/screens.h"

extern const Screen DOJO_SCREEN, HOW_TO_PLAY_SCREEN;

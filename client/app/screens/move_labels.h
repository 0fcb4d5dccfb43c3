/* move_labels.h: what to press for a move, on whatever the player last used. */
#pragma once

#include "app/app.h"
#include "input/control_names.h"

/* For an intent that moves a body, or for the menu. It says so if nothing is bound. */
ControlText move_label(const App *app, Intent intent);

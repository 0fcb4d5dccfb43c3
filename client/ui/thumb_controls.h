/* thumb_controls.h: draws the stick and the buttons of input/thumbs.h over a match. */
#pragma once

#include "input/thumbs.h"
#include "ui/ui.h"

/* Without `steers`, only the small buttons. */
void ui_thumb_controls(const Ui *ui, const Thumbs *thumbs, bool steers);

/* For the dojo, where the menu is the only small button. */
void ui_thumb_controls_alone(const Ui *ui, const Thumbs *thumbs);

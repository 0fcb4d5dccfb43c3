/* coach.h: what the dojo says, on a card over its stage. */
#pragma once

#include "app/app.h"
#include "dojo/dojo.h"

/* The lesson's name, or the call for the press that the dojo waits for. */
const char *coach_headline(const Dojo *dojo);

void coach_draw(const App *app, const Dojo *dojo);

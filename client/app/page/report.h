/* report.h: the game's state as JSON, for tests and benchmarks, which cannot see into a canvas. In
 * the browser's console it is ringoutReport(). It is not a public interface. */
#pragma once

#include "app/app.h"

/* It includes the middle of the widget with that label, in the window's points. The text lasts
 * until the next call. */
const char *report_write(App *app, const char *label);

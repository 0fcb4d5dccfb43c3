/* thumbs.h: a stick and buttons on a touch screen. All lengths are in the window's points, so they
 * fit a thumb whatever the canvas's scale.
 *
 * The stick's middle is wherever the left thumb lands. The right thumb may slide from one button
 * to the next. The small buttons at the top right act when they are let go. */
#pragma once

#include "input/intent.h"
#include "platform/event.h"
#include "platform/window.h"

enum { THUMB_BUTTON_COUNT = 7, THUMB_STICK_REACH = 46, MAX_FINGERS = 5 };
enum { THUMB_COLUMN_WIDTH = 48 }; /* that the small buttons take at the right edge */
enum { THUMB_STICK_TOP = 166 };   /* of the stick at rest, from the bottom edge */

typedef struct {
    Intent intent;
    float x, y, radius;
} ThumbButton;

typedef struct {
    int number; /* 0 for a free place */
    bool on_stick;
    int button;           /* an index, or -1 */
    float from_x, from_y; /* the stick's middle */
    float x, y;
} Finger;

/* Zeroed, nothing is held. */
typedef struct {
    Finger fingers[MAX_FINGERS];
    bool has_emotes; /* whether that button is there */
} Thumbs;

typedef struct {
    IntentSet held; /* of those that move a body */
    float x, y;     /* the stick, from -1 to 1 */
} ThumbInput;

ThumbButton thumb_button(int index, WindowSize window);

/* Takes a finger's event, and returns the small buttons that it has tapped. Without `steers`, only
 * those are there. */
IntentSet thumbs_handle(Thumbs *thumbs, const Event *event, WindowSize window, bool steers);

ThumbInput thumbs_input(const Thumbs *thumbs);

/* NULL if the stick is not held. */
const Finger *thumbs_stick(const Thumbs *thumbs);
bool thumbs_hold_button(const Thumbs *thumbs, int index);

/* event.h: what the player or the system has done, in the same terms on every platform. */
#pragma once

#include "platform/keys.h"

#include <stdbool.h>
#include <stddef.h>

/* web/page/events.js repeats these numbers. */
typedef enum {
    EVENT_NONE,
    EVENT_KEY_DOWN,
    EVENT_KEY_UP,
    EVENT_TEXT_TYPED,
    EVENT_TEXT_COMPOSING, /* what an input method has not committed yet */
    EVENT_TEXT_EDITED,    /* the platform has edited the field itself, and gives all of it */
    EVENT_POINTER_DOWN,
    EVENT_POINTER_MOVE,
    EVENT_POINTER_UP,
    EVENT_WHEEL,
    EVENT_PAD_PLUGGED, /* also for the pads that are there at the start */
    EVENT_PAD_UNPLUGGED,
    EVENT_PAD_DOWN,
    EVENT_PAD_UP,
    EVENT_PAD_AXIS,
    EVENT_FOCUS_LOST,
    EVENT_FULLSCREEN_LEFT, /* not at the game's request */
    EVENT_RESIZED,         /* by dragging the window's edge */
    EVENT_FILE_DROPPED,
    EVENT_QUIT,
} EventKind;

/* MODIFIER_COMMAND is Ctrl, or Command on a Mac. */
enum { MODIFIER_SHIFT = 1 << 0, MODIFIER_COMMAND = 1 << 1, MODIFIER_ALT = 1 << 2 };

typedef struct {
    Key position; /* for what the player binds */
    /* For menus and shortcuts: the key of a US keyboard that does what this one does under the
     * present layout. It is KEY_NONE for a key that types anything but a letter or a space. */
    Key meaning;
    unsigned modifiers;
    bool repeat;
} KeyEvent;

enum { MOUSE_LEFT, MOUSE_MIDDLE, MOUSE_RIGHT, MOUSE_BACK, MOUSE_OTHER };

/* The mouse, or a finger, which counts as the left button. */
typedef struct {
    float x, y; /* in the window's points */
    int button;
    int finger; /* 0 is the mouse. A finger keeps its number while it is down. */
} PointerEvent;

typedef struct {
    int index;   /* below MAX_PADS */
    int control; /* a button or an axis */
    float value; /* of an axis */
} PadEvent;

typedef struct {
    EventKind kind;
    KeyEvent key;
    PointerEvent pointer;
    PadEvent pad;
    const char *text;     /* or a file's path. It lasts until the next event. */
    size_t caret, anchor; /* of an edited text, in bytes */
    float wheel;          /* in rows downward */
    int width, height;    /* of a resized window, in points */
} Event;

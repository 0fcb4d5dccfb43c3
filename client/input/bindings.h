/* bindings.h: which keys and buttons do what. Keys are bound by position, not by their letter. */
#pragma once

#include "input/intent.h"
#include "platform/keys.h"

typedef enum {
    SCHEME_KEYS,
    SCHEME_SECOND_KEYS, /* while a second player has the keyboard, these win over the first's */
    SCHEME_PAD,         /* shared by all gamepads */
    SCHEME_REPLAY_KEYS, /* while a replay plays, these win over the first player's */
    SCHEME_COUNT,
} Scheme;

/* A Key in a scheme of keys. On a pad, a button or a trigger. */
typedef int Control;
enum { NO_CONTROL = -1, PAD_LEFT_TRIGGER = PAD_BUTTON_COUNT, PAD_RIGHT_TRIGGER, PAD_CONTROL_COUNT };

enum { CONTROLS_PER_INTENT = 3 };

typedef struct {
    Control controls[SCHEME_COUNT][INTENT_COUNT][CONTROLS_PER_INTENT];
} Bindings;

Bindings bindings_default(void);
void bindings_reset(Bindings *bindings, Scheme scheme);

/* The second keyboard player only moves and emotes: the rest of the keyboard is shared. */
bool scheme_has_intent(Scheme scheme, Intent intent);

/* Takes `control` away from whatever else it did in the scheme. NO_CONTROL clears the place. */
void bindings_assign(Bindings *bindings, Scheme scheme, Intent intent, int place, Control control);

/* Escape always opens the menu, so that no binding can trap a player in a match. */
bool bindings_find(const Bindings *bindings, Scheme scheme, Control control, Intent *intent);

/* The control to show in a hint, or NO_CONTROL. With `keyboard_shared`, it is none of those that
 * the second keyboard player has taken. */
Control bindings_first(const Bindings *bindings, Scheme scheme, Intent intent,
                       bool keyboard_shared);

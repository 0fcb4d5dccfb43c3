/* control_names.h: what a key or a button is called, in a file and on the screen. */
#pragma once

#include "input/bindings.h"

typedef struct {
    char text[32];
} ControlText;

/* The same on every system and layout: a key is named as on a US keyboard. It has no comma. */
ControlText control_name(Scheme scheme, Control control);
bool control_from_name(Scheme scheme, const char *name, Control *control);

/* What is printed on the key under the present layout. Empty for NO_CONTROL. */
ControlText control_label(Scheme scheme, Control control);

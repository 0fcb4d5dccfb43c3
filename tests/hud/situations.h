/* situations.h: every state of the HUD, with awkward names, for looking at and for timing. */
#pragma once

#include "booth.h"

typedef struct {
    const char *name;
    void (*set_up)(Booth *booth);
} Situation;

extern const Situation SITUATIONS[];
extern const size_t SITUATION_COUNT;

/* Whether the text holds a name that is too long for some places, and may be cut. */
bool situation_has_long_name(const char *text);

/* builtin.h: the maps that are compiled in. */
#pragma once

#include "maps/stage.h"

typedef struct {
    const char *id;      /* what --map takes */
    const char *summary; /* one short line, for menus and help */
    bool in_default_rotation;
} BuiltinMap;

size_t builtin_map_count(void);
const BuiltinMap *builtin_map_at(size_t index);

/* Ignores letter case. Returns NULL for an unknown id. */
const BuiltinMap *builtin_map_find(const char *id);

/* Gives a prepared stage that the caller frees. */
bool builtin_map_load(Stage *stage, const BuiltinMap *builtin, const Tuning *tuning, Error *error);

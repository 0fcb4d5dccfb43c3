/* storage.h: where the player's things are kept. They are read and written through base/os, which
 * in a browser reaches the site's local storage. */
#pragma once

#include "maps/stage.h"

/* Gives the folder with its last separator. Returns false if there is none. */
bool storage_find_folder(char *folder, size_t capacity);

/* Gives a prepared stage that the caller frees. `source` is a built-in map's id, or on the desktop
 * a file. */
bool storage_load_map(Stage *stage, const char *source, const Tuning *tuning, Error *error);

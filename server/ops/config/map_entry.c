#include "ops/config/map_entry.h"

#include "base/text.h"
#include "game/modes/modes.h"
#include "maps/builtin.h"

#include <ctype.h>
#include <string.h>

#define SPACED_NAME(id, name, since, stand_in) " " name

/* Leaves the map in `text`, and returns what followed its colon, or NULL. */
static char *cut_mode(char *text) {
    char *colon = strrchr(text, ':');
    if (!colon) return NULL;
    *colon = '\0';
    return colon + 1;
}

static bool read_mode(EntryMode *mode, char *text) {
    char *plus = strchr(text, '+');
    if (plus) *plus = '\0';
    *mode = (EntryMode){.is_set = true, .teams = plus != NULL};
    for (char *at = text; *at; at++) *at = (char)tolower((unsigned char)*at);
    return mode_from_name(text_trim(text), &mode->mode) &&
           (!plus || text_is_keyword(text_trim(plus + 1), "teams"));
}

bool map_entry_parse(MapEntry *entry, const char *text, Error *error) {
    *entry = (MapEntry){0};
    text_copy(entry->map, sizeof entry->map, text);
    char *ending = os_path_exists(text) ? NULL : cut_mode(entry->map);
    if (!ending || read_mode(&entry->mode, ending)) return true;
    if (builtin_map_find(entry->map) || os_path_exists(entry->map))
        return error_set(error,
                         "in \"%.200s\", the colon needs a mode after it, and then perhaps +teams. "
                         "The modes are:" MODE_LIST(SPACED_NAME),
                         text);
    *entry = (MapEntry){0};
    text_copy(entry->map, sizeof entry->map, text);
    return true;
}

bool map_entry_starts_with_builtin(const char *text) {
    char map[PATH_SIZE];
    text_copy(map, sizeof map, text);
    return cut_mode(map) && builtin_map_find(map);
}

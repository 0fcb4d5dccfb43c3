#include "maps/builtin.h"

#include "embedded/maps.h"
#include "maps/map_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    BuiltinMap map;
    const unsigned char *text;
} Entry;

/* A new built-in map is a file NAME.map in this folder, and a row here. Menus keep this order. */
static const Entry ENTRIES[] = {
    {{"ring", "A bare sumo ring", true}, MAP_RING},
    {{"corners", "Walls, corners and a pit of spikes", true}, MAP_CORNERS},
    {{"ice", "A rink with one patch of firm ground", true}, MAP_ICE},
    {{"springs", "Springs throw the fallen back", true}, MAP_SPRINGS},
    {{"hill", "A summit between two chasms", true}, MAP_HILL},
    {{"slimes", "Islands shared with slimes", true}, MAP_SLIMES},
    {{"belts", "Conveyors run toward the edges", true}, MAP_BELTS},
    {{"chimneys", "Updrafts between three islands", true}, MAP_CHIMNEYS},
    {{"tower", "Four floors, each narrower", true}, MAP_TOWER},
    {{"bridge", "Two spans of planks over spikes", true}, MAP_BRIDGE},
    {{"cave", "A low roof with teeth", true}, MAP_CAVE},
    {{"grinder", "Conveyors run toward a pit", true}, MAP_GRINDER},
    {{"ziggurat", "Steps up to a summit", true}, MAP_ZIGGURAT},
    {{"pillars", "Narrow pillars", true}, MAP_PILLARS},
    {{"plaza", "Three storeys for 16 to 64 players", false}, MAP_PLAZA},
    {{"colosseum", "Tiers of decks for up to 256 players", false}, MAP_COLOSSEUM},
};
_Static_assert(sizeof ENTRIES / sizeof *ENTRIES == EMBEDDED_MAP_COUNT, "each .map file has a row");

size_t builtin_map_count(void) {
    return sizeof ENTRIES / sizeof *ENTRIES;
}

const BuiltinMap *builtin_map_at(size_t index) {
    return index < builtin_map_count() ? &ENTRIES[index].map : NULL;
}

static const Entry *find_entry(const char *id) {
    for (size_t i = 0; i < builtin_map_count(); i++) {
        const char *known = ENTRIES[i].map.id;
        size_t at = 0;
        while (known[at] && known[at] == tolower((unsigned char)id[at])) at++;
        if (!known[at] && !id[at]) return &ENTRIES[i];
    }
    return NULL;
}

const BuiltinMap *builtin_map_find(const char *id) {
    const Entry *entry = find_entry(id);
    return entry ? &entry->map : NULL;
}

bool builtin_map_load(Stage *stage, const BuiltinMap *builtin, const Tuning *tuning, Error *error) {
    const Entry *entry = find_entry(builtin->id);
    if (!entry) return error_set(error, "there is no built-in map \"%s\"", builtin->id);
    size_t size = strlen((const char *)entry->text) + 1;
    char *text = malloc(size);
    if (!text) return error_set(error, "out of memory for the map \"%s\"", builtin->id);
    memcpy(text, entry->text, size);
    bool loaded = map_text_read(stage, text, builtin->id, tuning, NULL, error);
    free(text);
    return loaded;
}

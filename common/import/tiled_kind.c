#include "import/tiled_kind.h"

#include "base/text.h"

#include <string.h>

enum { MAX_LETTERS = 64 };

/* The names and synonyms of version 1.0, whose misspellings are refused. Stored maps depend on this
 * list staying as it is, so a later tile answers only to the exact name in its TILE_TABLE row. */
static const struct {
    const char *name;
    Tile tile;
} KINDS[] = {
    {"solid", TILE_SOLID},          {"solids", TILE_SOLID},
    {"collision", TILE_SOLID},      {"collisions", TILE_SOLID},
    {"oneway", TILE_ONE_WAY},       {"spikes", TILE_SPIKES},
    {"spike", TILE_SPIKES},         {"ice", TILE_ICE},
    {"spring", TILE_SPRING},        {"springs", TILE_SPRING},
    {"spawn", TILE_SPAWN},          {"spawns", TILE_SPAWN},
    {"spawnpoint", TILE_SPAWN},     {"spawnpoints", TILE_SPAWN},
    {"playerspawn", TILE_SPAWN},    {"redspawn", TILE_RED_SPAWN},
    {"redspawns", TILE_RED_SPAWN},  {"spawnred", TILE_RED_SPAWN},
    {"bluespawn", TILE_BLUE_SPAWN}, {"bluespawns", TILE_BLUE_SPAWN},
    {"spawnblue", TILE_BLUE_SPAWN}, {"hill", TILE_HILL},
    {"slime", TILE_SLIME},          {"slimes", TILE_SLIME},
    {"decoration", TILE_EMPTY},     {"decorations", TILE_EMPTY},
    {"decor", TILE_EMPTY},
};
enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS };

static void keep_letters(char letters[MAX_LETTERS], const char *name) {
    size_t length = 0;
    for (; *name && length < MAX_LETTERS - 1; name++) {
        char lower = (char)(*name | 0x20);
        if ((uint8_t)*name >= 0x80)
            letters[length++] = '?';
        else if (lower >= 'a' && lower <= 'z')
            letters[length++] = lower;
    }
    letters[length] = '\0';
}

/* "Collision Layer" and "ice tiles" say no more than their first word. */
static void drop_filler(char *letters) {
    static const char *const FILLERS[] = {"layer", "tiles", "tile"};
    for (size_t i = 0; i < sizeof FILLERS / sizeof *FILLERS; i++) {
        char *filler = strstr(letters, FILLERS[i]);
        if (filler && strcmp(filler, FILLERS[i]) == 0) *filler = '\0';
    }
}

/* TILE_COUNT if it is no kind's name. */
static Tile tile_named(const char *letters) {
    for (size_t i = 0; i < KIND_COUNT; i++)
        if (strcmp(letters, KINDS[i].name) == 0) return KINDS[i].tile;
    for (int tile = 0; tile < TILE_COUNT; tile++) {
        char own[MAX_LETTERS];
        keep_letters(own, TILE_RULES[tile].name);
        if (strcmp(letters, own) == 0) return (Tile)tile;
    }
    return TILE_COUNT;
}

/* Swapped, doubled and dropped letters are slips. Other letters make other words, like "slope". */
static bool differs_slightly(const char *letters, const char *name) {
    size_t strangers = 0;
    for (const char *at = letters; *at; at++) strangers += !strchr(name, *at);
    for (const char *at = name; *at; at++) strangers += !strchr(letters, *at);
    return strangers <= 1;
}

/* A misspelling, or a longer name with a kind in it. "ice" and "hill" are too short for either
 * test: they are in "office", and next to "fill". */
static const char *resembled_kind(const char *letters) {
    const char *names[KIND_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < KIND_COUNT; i++) {
        const char *name = KINDS[i].name;
        if (KINDS[i].tile == TILE_EMPTY || strlen(name) < 5) continue;
        if (strstr(letters, name)) return name;
        if (name[0] == letters[0]) names[count++] = name;
    }
    const char *nearest = text_nearest(letters, names, count);
    return nearest && differs_slightly(letters, nearest) ? nearest : NULL;
}

static TiledKind kind_named(const TiledNode *node, const char *name) {
    TiledKind kind = {.name = name, .node = node};
    char letters[MAX_LETTERS];
    keep_letters(letters, name);
    drop_filler(letters);
    if (!*letters) return kind;
    Tile tile = tile_named(letters);
    kind.known = tile != TILE_COUNT;
    if (kind.known)
        kind.tile = tile;
    else
        kind.resembles = resembled_kind(letters);
    return kind;
}

TiledKind tiled_kind_of_class(const TiledNode *node) {
    return kind_named(node, tiled_class(node));
}

TiledKind tiled_kind_of_name(const TiledNode *node) {
    return kind_named(node, tiled_attribute(node, "name"));
}

TiledKind tiled_kind_of(const TiledNode *node) {
    return tiled_kind_or(tiled_kind_of_class(node), tiled_kind_of_name(node));
}

TiledKind tiled_kind_or(TiledKind first, TiledKind fallback) {
    if (first.resembles && fallback.known && tile_named(first.resembles) == fallback.tile)
        return fallback;
    return first.known || first.resembles ? first : fallback;
}

bool tiled_kind_check(const TiledKind *kind, Error *error) {
    if (!kind->resembles) return true;
    return tiled_fail(kind->node, error,
                      "'%.64s' is unclear; call it '%s' if you mean that, or else 'decoration'",
                      kind->name, kind->resembles);
}

bool tiled_kind_is_decoration(const TiledKind *kind) {
    return kind->known && kind->tile == TILE_EMPTY;
}

#include "import/tiled_conventions.h"

#include "base/text.h"

#include <string.h>

enum { IN_NAMES = 1, IN_PROPERTIES = 2, ANYWHERE = IN_NAMES | IN_PROPERTIES };

/* Each word has a space on both sides. docs/maps.md lists the same words, and a test compares. */
static const struct {
    Meaning meaning;
    int where;
    const char *words;
} CONVENTIONS[] = {
    {MEANS_FLOOR, ANYWHERE,
     " solid collision collide collider collidable collideable colliding blocked blocking block "
     "wall ground floor obstacle impassable "},
    {MEANS_FLOOR, IN_NAMES,
     " terrain land brick ceiling slope physics blocker barrier pipe coinbrick coinblock "},
    {MEANS_PLATFORM, ANYWHERE, " platform "},
    {MEANS_ONE_WAY, ANYWHERE,
     " oneway onesided jumpthrough jumpthru passthrough dropthrough fallthrough semisolid "},
    {MEANS_HAZARD, ANYWHERE,
     " spike hazard lava acid trap danger dangerous death deadly lethal kill killer damage hurt "
     "harmful "},
    {MEANS_ICE, ANYWHERE, " ice slippery "},
    {MEANS_SPRING, ANYWHERE, " spring trampoline bouncy "},
    {MEANS_OPEN, IN_PROPERTIES, " passable nocollision nonsolid "},
    {MEANS_PLAYER, IN_NAMES, " player hero start spawn respawn "},
    {MEANS_THING, ANYWHERE, " ladder climbable coin collectible collectable pickup "},
    {MEANS_THING, IN_NAMES,
     " gem fruit star key heart item powerup enemy monster mob boss npc checkpoint goal exit "
     "finish flag portal trigger camera water rope moving "},
    {MEANS_PROP, IN_NAMES, " door crate chest sign switch prop object entity "},
    {MEANS_NATURE, IN_NAMES, " sky cloud tree bush plant flower mountain "},
    {MEANS_SCENERY, IN_NAMES,
     " foreground fg front overlay deco decor decal detail scenery shadow "
     "light no non "},
    {MEANS_SCENERY, ANYWHERE, " decoration decorative "},
    {MEANS_BACKGROUND, ANYWHERE, " background "},
    {MEANS_BACKGROUND, IN_NAMES, " bg back backdrop behind parallax "},
    {MEANS_MAIN, IN_NAMES, " main level world map stage base middle midground tile tilemap "},
};

/* Words that add nothing to those beside them. */
static const char FILLERS[] =
    " is has can layer group box rect rectangle shape area zone mask point position static "
    "col hitbox ";

/* Properties whose value is a name, as in `collision = one-way`. */
static const char KIND_PROPERTIES[] = " type kind tiletype collision collisiontype ";

enum { MAX_WORDS = 12, MAX_LETTERS = 64, MAX_JOINED_WORDS = 3 };

/* A name in lower case without its punctuation, and where each of its words starts. */
typedef struct {
    char letters[MAX_LETTERS];
    size_t starts[MAX_WORDS + 1], count;
} Words;

static bool is_lower(char c) {
    return (c >= 'a' && c <= 'z') || (uint8_t)c >= 0x80;
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

/* "BGTiles_2 left" has the words bg, tiles and left. */
static Words split(const char *name) {
    Words words = {0};
    size_t length = 0;
    for (char before = ' '; *name && length < MAX_LETTERS - 1; before = *name++) {
        if (!is_lower(*name) && !is_upper(*name)) continue;
        bool starts = (!is_lower(before) && !is_upper(before)) ||
                      (is_upper(*name) && (is_lower(before) || is_lower(name[1])));
        if (starts && words.count < MAX_WORDS) words.starts[words.count++] = length;
        words.letters[length++] = (char)(is_upper(*name) ? *name | 0x20 : *name);
    }
    words.starts[words.count] = length;
    return words;
}

/* Also finds a plural, and a word that is run together with "layer" or "tiles". */
static bool lists(const char *list, const char *word, size_t length) {
    static const char *const ENDINGS[][2] = {{"", ""},     {"s", ""},     {"es", ""},
                                             {"ies", "y"}, {"layer", ""}, {"slayer", ""},
                                             {"tiles", ""}};
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
        size_t cut = strlen(ENDINGS[i][0]);
        if (length <= cut || memcmp(word + length - cut, ENDINGS[i][0], cut) != 0) continue;
        char spaced[MAX_LETTERS + 4] = " ";
        size_t size = 1 + length - cut;
        memcpy(spaced + 1, word, length - cut);
        if (*ENDINGS[i][1]) spaced[size++] = *ENDINGS[i][1];
        spaced[size] = ' ';
        if (strstr(list, spaced)) return true;
    }
    return false;
}

/* The meaning of the longest run of words that starts at `*at`, which moves past it. */
static Meaning next_meaning(const Words *words, size_t *at, int where) {
    size_t first = (*at)++;
    for (size_t end = first + MAX_JOINED_WORDS; end > first; end--) {
        if (end > words->count) continue;
        for (size_t i = 0; i < sizeof CONVENTIONS / sizeof *CONVENTIONS; i++) {
            if (!(CONVENTIONS[i].where & where) ||
                !lists(CONVENTIONS[i].words, words->letters + words->starts[first],
                       words->starts[end] - words->starts[first]))
                continue;
            *at = end;
            return CONVENTIONS[i].meaning;
        }
    }
    return MEANS_NOTHING;
}

static Convention read_words(const char *name, int where) {
    Words words = split(name);
    Convention found = {.is_whole = true, .is_property = where == IN_PROPERTIES, .source = name};
    bool ends_known = false, has_floor = false, has_thing = false;
    for (size_t at = 0; at < words.count;) {
        size_t start = words.starts[at];
        Meaning meaning = next_meaning(&words, &at, where);
        if (!meaning && lists(FILLERS, words.letters + start, words.starts[at] - start)) continue;
        ends_known = meaning != MEANS_NOTHING;
        found.is_whole &= ends_known;
        has_floor |= meaning == MEANS_FLOOR;
        has_thing |= meaning == MEANS_THING;
        if (meaning > found.meaning) found.meaning = meaning;
    }
    /* A "lava monster" is a monster, and a "floor spike" may be either of the two. */
    if (has_thing && found.meaning == MEANS_HAZARD) found.meaning = MEANS_THING;
    if (has_floor && found.meaning == MEANS_HAZARD) found.is_whole = false;
    /* The last word says what something is: a "stone wall" is a wall, but a "wall clock" is not. */
    bool counts_anywhere = found.meaning == MEANS_THING || found.meaning >= MEANS_SCENERY;
    if (!ends_known && !counts_anywhere) found.meaning = MEANS_NOTHING;
    return found;
}

Convention convention_of_name(const char *name) {
    return read_words(name, IN_NAMES);
}

/* A property is true by merely being there, unless its value denies it. */
static bool is_false(const char *value) {
    static const char *const DENIALS[] = {"false", "0", "0.0", "no", "none", "off"};
    for (size_t i = 0; i < sizeof DENIALS / sizeof *DENIALS; i++)
        if (text_is_keyword(value, DENIALS[i])) return true;
    return false;
}

static Meaning meaning_of_property(const char *name, const char *value) {
    Words words = split(name);
    if (strcmp(words.letters, "bodytype") == 0 && text_is_keyword(value, "static"))
        return MEANS_FLOOR;
    if (lists(KIND_PROPERTIES, words.letters, strlen(words.letters))) {
        Convention named = read_words(value, ANYWHERE);
        if (named.is_whole && named.meaning) return named.meaning;
    }
    Convention named = read_words(name, IN_PROPERTIES);
    if (!named.is_whole) return MEANS_NOTHING;
    if (!is_false(value)) return named.meaning;
    if (named.meaning == MEANS_FLOOR) return MEANS_OPEN;
    return text_is_keyword(name, "passable") ? MEANS_FLOOR : MEANS_NOTHING;
}

Convention convention_of_properties(const TiledNode *node) {
    Convention best = {.source = ""};
    const TiledNode *list = tiled_child(node, "properties");
    for (const TiledNode *item = list ? list->first_child : NULL; item; item = item->next_sibling) {
        /* A property that is a class or a list has members, and no value of its own. */
        const char *name = tiled_attribute(item, "name"), *type = tiled_attribute(item, "type");
        if (text_is_keyword(type, "class") || text_is_keyword(type, "list")) continue;
        Meaning meaning = meaning_of_property(name, tiled_attribute(item, "value"));
        if (meaning > best.meaning) best = (Convention){meaning, true, true, name};
    }
    return best;
}

Convention convention_or(Convention first, Convention fallback) {
    return first.meaning ? first : fallback;
}

Tile convention_tile(Meaning meaning) {
    static const Tile TILES[MEANS_BACKGROUND + 1] = {
        [MEANS_FLOOR] = TILE_SOLID,   [MEANS_PLATFORM] = TILE_SOLID,
        [MEANS_ICE] = TILE_ICE,       [MEANS_ONE_WAY] = TILE_ONE_WAY,
        [MEANS_HAZARD] = TILE_SPIKES, [MEANS_SPRING] = TILE_SPRING};
    return TILES[meaning];
}

bool convention_is_scenery(Meaning meaning) {
    return meaning == MEANS_NATURE || meaning >= MEANS_SCENERY;
}

bool convention_settles(Convention convention) {
    Meaning meaning = convention.meaning;
    return meaning && (convention.is_whole || meaning == MEANS_THING || meaning >= MEANS_SCENERY);
}

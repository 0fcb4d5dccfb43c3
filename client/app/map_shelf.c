#include "app/map_shelf.h"

#include "base/text.h"
#include "host/config.h"
#include "maps/builtin.h"
#include "netcode/room_view.h"
#include "platform/storage.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *folder;
    char paths[SHELF_MAX_FILES][PATH_SIZE];
    int32_t count;
    bool has_more;
} Listing;

static bool is_map_file(const char *name) {
    static const char *const SUFFIXES[] = {".map", ".tmx", ".tmj", ".json", ".csv"};
    const char *suffix = strrchr(name, '.');
    for (size_t i = 0; suffix && i < sizeof SUFFIXES / sizeof *SUFFIXES; i++)
        if (text_is_keyword(suffix, SUFFIXES[i])) return true;
    return false;
}

static void list_file(void *context, const OsFileEntry *entry) {
    Listing *listing = context;
    if (!is_map_file(entry->name)) return;
    listing->has_more = listing->count == SHELF_MAX_FILES;
    if (listing->has_more) return;
    listing->count += snprintf(listing->paths[listing->count], PATH_SIZE, "%s/%s", listing->folder,
                               entry->name) < PATH_SIZE;
}

static int by_name(const void *a, const void *b) {
    const unsigned char *left = a, *right = b;
    for (; *left && tolower(*left) == tolower(*right); left++) right++;
    return tolower(*left) - tolower(*right);
}

static void fill(MapShelf *shelf, const Listing *listing) {
    Tuning tuning = tuning_default();
    Stage stages[SHELF_MAX_FILES] = {0};
    const char *paths[SHELF_MAX_FILES];
    int32_t count = 0;
    for (int32_t i = 0; i < listing->count; i++) {
        Error error;
        paths[count] = listing->paths[i];
        if (storage_load_map(&stages[count], paths[count], &tuning, &error))
            count++;
        else
            shelf->trouble = error;
    }
    shelf->catalog = map_catalog_create(&tuning, stages, count, INT32_MAX);
    for (int32_t i = 0; i < count; i++) {
        int32_t number =
            shelf->catalog ? map_catalog_find(shelf->catalog, &stages[i]) : NOT_IN_CATALOG;
        if (number != NOT_IN_CATALOG && !shelf->catalog->ids[number][0])
            text_copy(shelf->files[number], PATH_SIZE, paths[i]);
        stage_free(&stages[i]);
    }
}

bool map_shelf_open(MapShelf *shelf, const char *folder, Error *error) {
    Listing *listing = calloc(1, sizeof *listing);
    if (listing) {
        Error ignored; /* most players have no such folder */
        listing->folder = folder;
        if (*folder) os_list_files(folder, list_file, listing, &ignored);
        qsort(listing->paths, (size_t)listing->count, PATH_SIZE, by_name);
        if (listing->has_more)
            error_set(&shelf->trouble, "only %d of the maps in %s are on offer", SHELF_MAX_FILES,
                      folder);
        fill(shelf, listing);
    }
    free(listing);
    return shelf->catalog || error_set(error, "there is no memory for the maps");
}

void map_shelf_close(MapShelf *shelf) {
    map_catalog_release(shelf->catalog);
    shelf->catalog = NULL;
}

static const char *source_of(const MapShelf *shelf, int32_t number) {
    return shelf->files[number][0] ? shelf->files[number] : shelf->catalog->ids[number];
}

/* The id, or the file's name without its folder. */
static const char *short_name_of(const MapShelf *shelf, int32_t number) {
    const char *source = source_of(shelf, number), *slash = strrchr(source, '/');
    return slash ? slash + 1 : source;
}

/* Returns whether the shelf has such a map. */
static bool add_named(const MapShelf *shelf, const char *name, RoomSettings *settings) {
    bool is_there = false;
    for (int32_t number = 0; number < shelf->catalog->size; number++) {
        bool is_named = text_is_keyword(name, source_of(shelf, number)) ||
                        text_is_keyword(name, short_name_of(shelf, number));
        if (is_named && !room_settings_has_map(settings, number))
            room_settings_toggle_map(settings, number);
        is_there |= is_named;
    }
    return is_there;
}

static void note_missing(Error *missing, const char *name) {
    if (!*name || text_is_keyword(name, USUAL_MAPS)) return;
    Error before = *missing;
    if (before.text[0])
        error_set(missing, "%s, %s", before.text, name);
    else
        error_set(missing, "Saved maps that are no longer there: %s", name);
}

/* Adds the map that `list` names first, and returns the rest of the list. A file's name may have
 * commas of its own, so the longest start of the list that names a map counts. */
static const char *add_first_listed(const MapShelf *shelf, const char *list, RoomSettings *settings,
                                    Error *missing) {
    char start[PATH_SIZE];
    for (size_t length = strlen(list);; length--) {
        if (list[length] != ',' && list[length] != '\0') continue;
        text_copy(start, sizeof start, list);
        start[length] = '\0';
        const char *name = text_trim(start);
        bool is_there = *name && add_named(shelf, name, settings);
        if (!is_there && strchr(name, ',')) continue;
        if (!is_there) note_missing(missing, name);
        return list + length + (list[length] == ',');
    }
}

/* A crowd needs the map that was chosen for it. */
bool map_usually_follows(const char *id, const MatchSetup *match) {
    const BuiltinMap *map = builtin_map_find(id);
    return map && map->in_default_rotation && map != builtin_map_find(match->map) &&
           match->bots < host_default_config().max_players;
}

void map_shelf_recall(const MapShelf *shelf, const MatchSetup *match, RoomSettings *settings,
                      Error *missing) {
    settings->rotation_size = 0;
    *missing = (Error){""};
    const char *slash = strrchr(match->map, '/');
    if (!add_named(shelf, match->map, settings))
        note_missing(missing, slash ? slash + 1 : match->map);
    if (text_is_keyword(match->more_maps, USUAL_MAPS)) {
        for (int32_t number = 0; number < shelf->catalog->size; number++)
            if (map_usually_follows(shelf->catalog->ids[number], match))
                add_named(shelf, shelf->catalog->ids[number], settings);
    }
    for (const char *list = match->more_maps; *list;)
        list = add_first_listed(shelf, list, settings, missing);
    if (settings->rotation_size == 0) room_settings_toggle_map(settings, 0);
}

void map_shelf_remember(const MapShelf *shelf, const RoomSettings *settings, MatchSetup *match) {
    if (settings->rotation_size == 0) return;
    text_copy(match->map, sizeof match->map, source_of(shelf, settings->rotation[0]));

    /* "The usual ones" is kept while it is true, so that the maps of a later release join them. */
    RoomSettings saved = {0};
    Error missing;
    map_shelf_recall(shelf, match, &saved, &missing);
    if (saved.rotation_size == settings->rotation_size &&
        memcmp(saved.rotation, settings->rotation, (size_t)saved.rotation_size) == 0)
        return;
    size_t length = 0;
    match->more_maps[0] = '\0';
    for (int32_t i = 1; i < settings->rotation_size; i++) {
        const char *name = short_name_of(shelf, settings->rotation[i]);
        size_t room = sizeof match->more_maps - length;
        if (strlen(name) + sizeof ", " > room) break;
        length +=
            (size_t)snprintf(match->more_maps + length, room, "%s%s", i > 1 ? ", " : "", name);
    }
}

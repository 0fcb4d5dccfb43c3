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

static void add_named(const MapShelf *shelf, const char *name, RoomSettings *settings) {
    for (int32_t number = 0; number < shelf->catalog->size; number++) {
        bool is_named = text_is_keyword(name, source_of(shelf, number)) ||
                        text_is_keyword(name, short_name_of(shelf, number));
        if (is_named && !room_settings_has_map(settings, number))
            room_settings_toggle_map(settings, number);
    }
}

/* A crowd needs the map that was chosen for it. */
bool map_usually_follows(const char *id, const MatchSetup *match) {
    const BuiltinMap *map = builtin_map_find(id);
    return map && map->in_default_rotation && map != builtin_map_find(match->map) &&
           match->bots < host_default_config().max_players;
}

void map_shelf_recall(const MapShelf *shelf, const MatchSetup *match, RoomSettings *settings) {
    settings->rotation_size = 0;
    add_named(shelf, match->map, settings);
    if (text_is_keyword(match->more_maps, USUAL_MAPS)) {
        for (int32_t number = 0; number < shelf->catalog->size; number++)
            if (map_usually_follows(shelf->catalog->ids[number], match))
                add_named(shelf, shelf->catalog->ids[number], settings);
    }
    char list[sizeof match->more_maps];
    text_copy(list, sizeof list, match->more_maps);
    for (char *name = list, *comma; name; name = comma ? comma + 1 : NULL) {
        comma = strchr(name, ',');
        if (comma) *comma = '\0';
        add_named(shelf, text_trim(name), settings);
    }
    if (settings->rotation_size == 0) room_settings_toggle_map(settings, 0);
}

void map_shelf_remember(const MapShelf *shelf, const RoomSettings *settings, MatchSetup *match) {
    if (settings->rotation_size == 0) return;
    text_copy(match->map, sizeof match->map, source_of(shelf, settings->rotation[0]));

    /* "The usual ones" is kept while it is true, so that the maps of a later release join them. */
    RoomSettings saved = {0};
    map_shelf_recall(shelf, match, &saved);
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

/* map_shelf.h: the maps that a game on this machine offers in its lobby: the built-in ones, and
 * the files in the player's folder. It also turns a saved choice of maps into a rotation, and back.
 *
 * A map's number is its number in the room. */
#pragma once

#include "app/store/settings.h"
#include "host/map_catalog.h"

enum { SHELF_MAX_FILES = ROOM_MAX_ROTATION - 1 };

typedef struct {
    MapCatalog *catalog;
    char files[ROOM_MAX_MAPS][PATH_SIZE]; /* by number; empty for a built-in map */
    Error trouble;                        /* about a file that is not on offer; mostly empty */
    Error missing;                        /* names the saved maps that are gone; likewise */
} MapShelf;

/* The shelf must be zeroed, and `folder` may be empty. Only memory can fail. Close it even then. */
bool map_shelf_open(MapShelf *shelf, const char *folder, Error *error);
void map_shelf_close(MapShelf *shelf);

/* Sets the rotation of `settings`. Maps that are gone are left out, and named in `missing`, which
 * is otherwise empty. The rotation never is. */
void map_shelf_recall(const MapShelf *shelf, const MatchSetup *match, RoomSettings *settings,
                      Error *missing);
void map_shelf_remember(const MapShelf *shelf, const RoomSettings *settings, MatchSetup *match);

/* Whether a built-in map follows the chosen one, for a player who has not said which do. */
bool map_usually_follows(const char *id, const MatchSetup *match);

#include "import/tiled_links.h"

#include "import/tiled_cells.h"
#include "import/tiled_parse.h"

#include <stdlib.h>
#include <string.h>

static bool resolve(char path[PATH_SIZE], const char *referrer, const char *link) {
    bool is_absolute = link[0] == '/' || (link[0] && link[1] == ':');
    int folder_length = 0;
    for (int i = 0; referrer[i] && !is_absolute; i++)
        if (referrer[i] == '/' || referrer[i] == '\\') folder_length = i + 1;
    return snprintf(path, PATH_SIZE, "%.*s%s", folder_length, referrer, link) < PATH_SIZE;
}

static TiledDocument *load(TiledLinks *links, const TiledNode *referrer, const char *path,
                           const char *tag, Error *error) {
    char *text = links->files->read_text(links->files->context, path, error);
    if (!text && links->memory->was_refused) return NULL;
    if (!text) {
        tiled_fail(referrer, error, "%s; copy the %s there, or %s it in Tiled", error->text, tag,
                   strcmp(tag, "tileset") == 0 ? "embed" : "detach");
        return NULL;
    }
    links->total_size += strlen(text);
    TiledDocument *document = NULL;
    if (links->count == TILED_MAX_LINKED_FILES || links->total_size > MAP_FILE_MAX_SIZE)
        tiled_fail(referrer, error, "the map links to over %d files or %d MiB; use fewer",
                   TILED_MAX_LINKED_FILES, MAP_FILE_MAX_SIZE >> 20);
    else
        document = tiled_parse(text, path, tag, links->memory, error);
    free(text);
    return document;
}

static TiledLink *follow(TiledLinks *links, const TiledNode *referrer, const char *target,
                         const char *tag, Error *error) {
    char path[PATH_SIZE];
    if (!resolve(path, referrer->document->path, target)) {
        tiled_fail(referrer, error, "the path of the %s is too long", tag);
        return NULL;
    }
    for (size_t i = 0; i < links->count; i++) {
        const TiledDocument *known = links->links[i].document;
        if (strcmp(known->path, path) == 0 && tiled_is(known->root, tag)) return &links->links[i];
    }
    TiledDocument *document = load(links, referrer, path, tag, error);
    if (!document) return NULL;
    links->links[links->count].document = document;
    return &links->links[links->count++];
}

const TiledLink *tiled_links_template(TiledLinks *links, const TiledNode *object, Error *error) {
    TiledLink *link = follow(links, object, tiled_attribute(object, "template"), "template", error);
    if (!link || link->tilesets.sets) return link;
    link->object = tiled_child(link->document->root, "object");
    if (link->object) link->properties = convention_of_properties(link->object);
    if (tiled_tilesets_read(&link->tilesets, link->document->root, links, error)) return link;
    /* A second reading of the map must not take these for complete. */
    tiled_tilesets_free(&link->tilesets);
    link->tilesets = (TiledTilesets){0};
    return NULL;
}

void tiled_links_free(TiledLinks *links) {
    for (size_t i = 0; i < links->count; i++) {
        tiled_document_free(links->links[i].document);
        tiled_tilesets_free(&links->links[i].tilesets);
    }
}

/* Compares TiledTiles or TiledTilesets, whose first member is in both cases an id. */
static int by_id(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static size_t count_children(const TiledNode *node, const char *tag) {
    size_t count = 0;
    for (const TiledNode *child = node->first_child; child; child = child->next_sibling)
        count += tiled_is(child, tag);
    return count;
}

/* A shape can say what it is, as an object does. */
static void read_shapes(const TiledTileset *set, const TiledNode *node, TiledTile *tile) {
    const TiledNode *group = tiled_child(node, "objectgroup");
    for (const TiledNode *shape = group ? group->first_child : NULL; shape;
         shape = shape->next_sibling) {
        if (!tiled_is(shape, "object") || tiled_child(shape, "point")) continue;
        tile->has_shape = true;
        tile->has_box |= strtod(tiled_attribute(shape, "width"), NULL) >= set->tile_width * 0.75 &&
                         !tiled_child(shape, "ellipse");
        Convention usual =
            convention_or(convention_of_properties(shape), convention_of_name(tiled_class(shape)));
        if (usual.meaning > MEANS_FLOOR) tile->usual = convention_or(tile->usual, usual);
    }
}

static TiledTile describe_tile(const TiledTileset *set, const TiledNode *node, uint32_t id) {
    TiledTile tile = {.id = id, .kind = tiled_kind_of_class(node)};
    Convention stated = convention_of_properties(node),
               named = convention_of_name(tiled_class(node));
    if (tile.kind.resembles && convention_settles(named)) tile.kind = (TiledKind){0};
    /* Lava and coins collide too, but are no rock for that. */
    bool class_says_more = stated.meaning <= MEANS_FLOOR &&
                           (named.meaning == MEANS_HAZARD || named.meaning == MEANS_THING ||
                            named.meaning == MEANS_ONE_WAY);
    tile.usual = class_says_more ? named : convention_or(stated, named);
    read_shapes(set, node, &tile);
    return tile;
}

/* Old JSON describes a tile twice: once for its properties, and once for the rest. */
static void merge_twins(TiledTileset *set) {
    size_t kept = 0;
    for (size_t i = 0; i < set->tile_count; i++) {
        TiledTile tile = set->tiles[i];
        if (kept > 0 && set->tiles[kept - 1].id == tile.id) {
            const TiledTile *twin = &set->tiles[--kept];
            tile.kind = tiled_kind_or(tile.kind, twin->kind);
            if (twin->usual.meaning > tile.usual.meaning) tile.usual = twin->usual;
            tile.has_shape |= twin->has_shape;
            tile.has_box |= twin->has_box;
        }
        set->tiles[kept++] = tile;
    }
    set->tile_count = kept;
}

static bool read_tiles(TiledTileset *set, TiledLinks *links, Error *error) {
    size_t count = count_children(set->node, "tile");
    links->total_tiles += count;
    if (links->total_tiles > TILED_MAX_NODES)
        return tiled_fail(set->node, error, "the tilesets describe over %d tiles; use fewer",
                          TILED_MAX_NODES);
    set->tiles = map_memory_allocate(links->memory, count * sizeof *set->tiles, error);
    if (!set->tiles) return tiled_fail(set->node, error, "%s", error->text);
    for (const TiledNode *tile = set->node->first_child; tile; tile = tile->next_sibling) {
        if (!tiled_is(tile, "tile")) continue;
        int64_t id = 0;
        if (!tiled_integer(tile, "id", 0, TILED_ID_MASK, &id, error)) return false;
        set->tiles[set->tile_count++] = describe_tile(set, tile, (uint32_t)id);
    }
    qsort(set->tiles, set->tile_count, sizeof *set->tiles, by_id);
    merge_twins(set);
    return true;
}

/* Maps often link to a tileset outside their project, which holds nothing but pictures. Ringout's
 * own says what each tile is, though, so no map can do without that one. */
static bool can_do_without(TiledLinks *links, const TiledNode *node, const Error *cause) {
    const char *source = tiled_attribute(node, "source");
    char path[PATH_SIZE];
    if (!links->files->is_missing || strstr(source, "ringout.") ||
        links->missing_count == TILED_MAX_LINKED_FILES ||
        !resolve(path, node->document->path, source) || !links->files->is_missing(path))
        return false;
    if (links->missing_count++ == 0) links->first_missing = *cause;
    return true;
}

static bool read_tileset(TiledTileset *set, const TiledNode *node, TiledLinks *links,
                         Error *error) {
    int64_t first_id = 1;
    if (!tiled_integer(node, "firstgid", 1, TILED_ID_MASK, &first_id, error)) return false;
    set->first_id = (uint32_t)first_id;
    set->node = node;
    const char *source = tiled_attribute(node, "source");
    bool is_inside_tiled = source[0] == ':' || strncmp(source, "qrc:", 4) == 0;
    if (*source && !is_inside_tiled) {
        const TiledLink *link = follow(links, node, source, "tileset", error);
        if (!link && !can_do_without(links, node, error)) return false;
        if (link) set->node = link->document->root;
    }
    const TiledNode *offset = tiled_child(set->node, "tileoffset");
    if (offset && !(tiled_pixels(offset, "x", &set->offset_x, error) &&
                    tiled_pixels(offset, "y", &set->offset_y, error)))
        return false;
    return tiled_pixels(set->node, "tilewidth", &set->tile_width, error) &&
           tiled_pixels(set->node, "tileheight", &set->tile_height, error) &&
           read_tiles(set, links, error);
}

bool tiled_tilesets_read(TiledTilesets *tilesets, const TiledNode *owner, TiledLinks *links,
                         Error *error) {
    size_t count = count_children(owner, "tileset");
    if (count > TILED_MAX_TILESETS)
        return tiled_fail(owner, error, "there are over %d tilesets; use fewer",
                          TILED_MAX_TILESETS);
    tilesets->sets = map_memory_allocate(links->memory, count * sizeof *tilesets->sets, error);
    if (!tilesets->sets) return tiled_fail(owner, error, "%s", error->text);
    for (const TiledNode *node = owner->first_child; node; node = node->next_sibling)
        if (tiled_is(node, "tileset") &&
            !read_tileset(&tilesets->sets[tilesets->count++], node, links, error))
            return false;
    qsort(tilesets->sets, tilesets->count, sizeof *tilesets->sets, by_id);
    return true;
}

void tiled_tilesets_free(TiledTilesets *tilesets) {
    for (size_t i = 0; i < tilesets->count; i++) free(tilesets->sets[i].tiles);
    free(tilesets->sets);
}

TiledTileset *tiled_tileset_of(const TiledTilesets *tilesets, uint32_t id) {
    size_t low = 0, high = tilesets->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tilesets->sets[middle].first_id <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &tilesets->sets[low - 1] : NULL;
}

TiledTile *tiled_tile_of(const TiledTilesets *tilesets, uint32_t id) {
    const TiledTileset *set = tiled_tileset_of(tilesets, id);
    if (!set) return NULL;
    id -= set->first_id;
    return bsearch(&id, set->tiles, set->tile_count, sizeof *set->tiles, by_id);
}

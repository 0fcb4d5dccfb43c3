#include "import/tiled_json.h"

#include "base/text.h"
#include "import/json_outline.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_SIZE = 32 };

typedef struct {
    const char *json, *tag;
} Translation;

/* The members that hold child nodes: one object, or a list of them. */
static const Translation CHILDREN[] = {
    {"tilesets", "tileset"},
    {"tileset", "tileset"},
    {"tiles", "tile"},
    {"layers", "layer"},
    {"objects", "object"},
    {"object", "object"},
    {"objectgroup", "objectgroup"},
};

/* An object's shape is a member in JSON and a child in TMX. */
static const char *const SHAPES[] = {"point", "ellipse", "capsule", "text"};

/* Returns NULL for a list, an object or null. Tiled may write a whole number as 1e+06, which
 * jansson reads as a real; "%.15g" turns that back into plain digits. */
static const char *scalar_text(const json_t *value, char number[NUMBER_SIZE]) {
    if (json_is_string(value)) return json_string_value(value);
    if (json_is_boolean(value)) return json_is_true(value) ? "1" : "0";
    if (json_is_integer(value))
        snprintf(number, NUMBER_SIZE, "%lld", (long long)json_integer_value(value));
    else if (json_is_real(value))
        snprintf(number, NUMBER_SIZE, "%.15g", json_real_value(value));
    return json_is_number(value) ? number : NULL;
}

static bool add_scalar(TiledNode *node, const char *name, const json_t *value, Error *error) {
    char number[NUMBER_SIZE];
    const char *text = scalar_text(value, number);
    return !text || tiled_add_attribute(node, name, text, error);
}

static TiledNode *add_child(TiledDocument *document, TiledNode *parent, const char *tag,
                            json_t *value, Error *error) {
    const char *type = json_string_value(json_object_get(value, "type"));
    bool is_other_layer = strcmp(tag, "layer") == 0 && type && !text_is_keyword(type, "tilelayer");
    TiledNode *node = tiled_add_node(document, parent, is_other_layer ? type : tag, error);
    if (node) node->origin = value;
    return node;
}

/* Before Tiled 1.2, tiles and properties were objects with the id or the name as the key. */
static bool add_keyed(TiledDocument *document, TiledNode *parent, const char *tag,
                      const char *key_name, json_t *members, Error *error) {
    const char *key;
    json_t *value;
    json_object_foreach(members, key, value) {
        TiledNode *node = add_child(document, parent, tag, value, error);
        if (!node || !tiled_add_attribute(node, key_name, key, error)) return false;
        if (!add_scalar(node, "value", value, error)) return false;
    }
    return true;
}

static bool add_children(TiledDocument *document, TiledNode *parent, const char *tag, json_t *value,
                         Error *error) {
    if (json_is_object(value)) {
        if (strcmp(tag, "tile") == 0) return add_keyed(document, parent, tag, "id", value, error);
        if (strcmp(tag, "property") == 0)
            return add_keyed(document, parent, tag, "name", value, error);
        return add_child(document, parent, tag, value, error);
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!add_child(document, parent, tag, json_array_get(value, i), error)) return false;
    return true;
}

/* JSON may write a slash as "\/", and base64 has slashes. */
static bool add_lifted_cells(TiledNode *node, const char *cells, size_t size, Error *error) {
    for (const char *end = cells + size; cells < end;) {
        const char *escape = memchr(cells, '\\', (size_t)(end - cells));
        if (!tiled_add_text(node, cells, (size_t)((escape ? escape : end) - cells), error))
            return false;
        cells = escape ? escape + 1 : end;
    }
    return true;
}

static bool add_cells(TiledNode *node, const json_t *data, const JsonOutline *outline,
                      Error *error) {
    size_t size = 0;
    const char *lifted = json_outline_find(outline, data, &size);
    if (lifted) return add_lifted_cells(node, lifted, size, error);
    if (json_is_string(data))
        return tiled_add_text(node, json_string_value(data), json_string_length(data), error);
    for (size_t i = 0; i < json_array_size(data); i++) {
        char number[NUMBER_SIZE];
        const char *text = scalar_text(json_array_get(data, i), number);
        if (!text || !*text) text = "?";
        if (!tiled_add_text(node, text, strlen(text), error)) return false;
        if (!tiled_add_text(node, ",", 1, error)) return false;
    }
    return true;
}

static bool add_layer_data(TiledDocument *document, TiledNode *layer, const JsonOutline *outline,
                           Error *error) {
    const json_t *members = layer->origin;
    TiledNode *data = tiled_add_node(document, layer, "data", error);
    return data && add_scalar(data, "encoding", json_object_get(members, "encoding"), error) &&
           add_scalar(data, "compression", json_object_get(members, "compression"), error) &&
           add_cells(data, json_object_get(members, "data"), outline, error) &&
           add_children(document, data, "chunk", json_object_get(members, "chunks"), error);
}

static bool add_points(TiledDocument *document, TiledNode *object, const char *tag,
                       const json_t *points, Error *error) {
    TiledNode *node = tiled_add_node(document, object, tag, error);
    for (size_t i = 0; node && i < 2 * json_array_size(points); i++) {
        char number[NUMBER_SIZE];
        const char *text =
            scalar_text(json_object_get(json_array_get(points, i / 2), i % 2 ? "y" : "x"), number);
        if (!text) text = "?";
        if (!tiled_add_text(node, text, strlen(text), error) ||
            !tiled_add_text(node, i % 2 ? " " : ",", 1, error))
            return false;
    }
    return node;
}

static bool add_properties(TiledDocument *document, TiledNode *node, json_t *value, Error *error) {
    TiledNode *list = tiled_add_node(document, node, "properties", error);
    return list && add_children(document, list, "property", value, error);
}

/* Before Tiled 1.2, a tileset kept its tiles' properties apart from the tiles. */
static bool add_tile_properties(TiledDocument *document, TiledNode *tileset, json_t *members,
                                Error *error) {
    const char *id;
    json_t *value;
    json_object_foreach(members, id, value) {
        TiledNode *tile = tiled_add_node(document, tileset, "tile", error);
        if (!tile || !tiled_add_attribute(tile, "id", id, error) ||
            !add_properties(document, tile, value, error))
            return false;
    }
    return true;
}

static bool add_member(TiledDocument *document, TiledNode *node, const char *key, json_t *value,
                       const JsonOutline *outline, Error *error) {
    if (strcmp(key, "data") == 0)
        return !tiled_is(node, "chunk") || add_cells(node, value, outline, error);
    if (strcmp(key, "properties") == 0) return add_properties(document, node, value, error);
    if (strcmp(key, "tileproperties") == 0)
        return add_tile_properties(document, node, value, error);
    if (strcmp(key, "tileoffset") == 0) return add_child(document, node, key, value, error);
    if (strcmp(key, "polygon") == 0 || strcmp(key, "polyline") == 0)
        return json_is_false(value) || add_points(document, node, key, value, error);
    for (size_t i = 0; i < sizeof CHILDREN / sizeof *CHILDREN; i++)
        if (strcmp(key, CHILDREN[i].json) == 0)
            return add_children(document, node, CHILDREN[i].tag, value, error);
    for (size_t i = 0; i < sizeof SHAPES / sizeof *SHAPES; i++)
        if (strcmp(key, SHAPES[i]) == 0)
            return json_is_false(value) || tiled_add_node(document, node, key, error);
    /* "type" is a class on an object or a tile, and a property's data type. On other nodes it has
     * become the tag. */
    if (strcmp(key, "type") == 0 && !tiled_is(node, "object") && !tiled_is(node, "tile") &&
        !tiled_is(node, "property"))
        return true;
    return add_scalar(node, key, value, error);
}

/* Converts breadth first, without recursion: a node's children join the end of the `next_created`
 * list, so the loop reaches them later. */
static bool convert(TiledDocument *document, json_t *root, const char *root_tag,
                    const JsonOutline *outline, Error *error) {
    const char *type = json_string_value(json_object_get(root, "type"));
    if (!add_child(document, NULL, type ? type : root_tag, root, error)) return false;
    for (TiledNode *node = document->root; node; node = node->next_created) {
        json_t *members = node->origin, *value;
        const char *key;
        json_object_foreach(members, key, value) {
            if (!add_member(document, node, key, value, outline, error)) return false;
        }
        if (tiled_is(node, "layer") && !add_layer_data(document, node, outline, error))
            return false;
        node->origin = NULL;
    }
    return true;
}

static bool parse_outline(TiledDocument *document, const JsonOutline *outline, const char *root_tag,
                          Error *error) {
    json_error_t problem;
    errno = 0;
    json_t *root = json_loads(outline->text, JSON_REJECT_DUPLICATES, &problem);
    /* Jansson reports most failed allocations as bad syntax. */
    if (!root && errno == ENOMEM)
        return map_memory_ran_out(error) || error_locate(error, document->path, 0);
    if (!root)
        return error_at(error, document->path, problem.line,
                        "the JSON is damaged or cut short (%s); save it again from Tiled",
                        problem.text);
    bool converted = convert(document, root, root_tag, outline, error);
    json_decref(root);
    return converted || error_locate(error, document->path, 0);
}

bool tiled_json_read(TiledDocument *document, const char *text, const char *root_tag,
                     Error *error) {
    JsonOutline outline;
    if (!json_outline_make(&outline, text, document->memory, error))
        return error_locate(error, document->path, 0);
    bool is_read = parse_outline(document, &outline, root_tag, error);
    json_outline_free(&outline, document->memory);
    return is_read;
}

#include "import/tiled_json.h"

#include "base/text.h"

#include <jansson.h>
#include <string.h>

/* jansson takes about 40 bytes for each number, so this bounds its memory. */
enum { MAX_VALUES = 9 << 20, NUMBER_SIZE = 32 };

typedef struct {
    const char *json, *tag;
} Translation;

/* The members that hold child nodes: one object, or a list of them. */
static const Translation CHILDREN[] = {
    {"tilesets", "tileset"}, {"tileset", "tileset"}, {"tiles", "tile"},
    {"layers", "layer"},     {"objects", "object"},  {"object", "object"},
};

/* An object's shape is a member in JSON and a child in TMX. */
static const char *const SHAPES[] = {"point", "ellipse", "polygon", "polyline", "text"};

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

static bool add_cells(TiledNode *node, const json_t *data, Error *error) {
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

static bool add_layer_data(TiledDocument *document, TiledNode *layer, Error *error) {
    const json_t *members = layer->origin;
    TiledNode *data = tiled_add_node(document, layer, "data", error);
    return data && add_scalar(data, "encoding", json_object_get(members, "encoding"), error) &&
           add_scalar(data, "compression", json_object_get(members, "compression"), error) &&
           add_cells(data, json_object_get(members, "data"), error) &&
           add_children(document, data, "chunk", json_object_get(members, "chunks"), error);
}

static bool add_member(TiledDocument *document, TiledNode *node, const char *key, json_t *value,
                       Error *error) {
    if (strcmp(key, "data") == 0) return !tiled_is(node, "chunk") || add_cells(node, value, error);
    if (strcmp(key, "properties") == 0) {
        TiledNode *list = tiled_add_node(document, node, key, error);
        return list && add_children(document, list, "property", value, error);
    }
    for (size_t i = 0; i < sizeof CHILDREN / sizeof *CHILDREN; i++)
        if (strcmp(key, CHILDREN[i].json) == 0)
            return add_children(document, node, CHILDREN[i].tag, value, error);
    for (size_t i = 0; i < sizeof SHAPES / sizeof *SHAPES; i++)
        if (strcmp(key, SHAPES[i]) == 0)
            return json_is_false(value) || tiled_add_node(document, node, key, error);
    /* "type" is a class only on an object or a tile. On other nodes it has become the tag. */
    if (strcmp(key, "type") == 0 && !tiled_is(node, "object") && !tiled_is(node, "tile"))
        return true;
    return add_scalar(node, key, value, error);
}

/* Converts breadth first, without recursion: a node's children join the end of the `next_created`
 * list, so the loop reaches them later. */
static bool convert(TiledDocument *document, json_t *root, const char *root_tag, Error *error) {
    const char *type = json_string_value(json_object_get(root, "type"));
    if (!add_child(document, NULL, type ? type : root_tag, root, error)) return false;
    for (TiledNode *node = document->root; node; node = node->next_created) {
        json_t *members = node->origin, *value;
        const char *key;
        json_object_foreach(members, key, value) {
            if (!add_member(document, node, key, value, error)) return false;
        }
        if (tiled_is(node, "layer") && !add_layer_data(document, node, error)) return false;
        node->origin = NULL;
    }
    return true;
}

static bool has_too_many_values(const char *text) {
    size_t commas = 0, containers = 0;
    for (; *text; text++) {
        commas += *text == ',';
        containers += *text == '{' || *text == '[';
    }
    return commas > MAX_VALUES || containers > TILED_MAX_NODES;
}

bool tiled_json_read(TiledDocument *document, const char *text, const char *root_tag,
                     Error *error) {
    if (has_too_many_values(text))
        return error_at(error, document->path, 0,
                        "there are too many tiles or objects; make the map smaller, or set its "
                        "Tile Layer Format to a compressed one");
    json_error_t problem;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (!root)
        return error_at(error, document->path, problem.line,
                        "the JSON is damaged or cut short (%s); save it again from Tiled",
                        problem.text);
    bool converted = convert(document, root, root_tag, error);
    json_decref(root);
    return converted || error_locate(error, document->path, 0);
}

/* tiled_document.h: a Tiled map, tileset or template as a tree, whichever syntax it was saved in.
 *
 * The tree has the elements and attributes of TMX. Layer data that lists its tiles one by one, as
 * JSON arrays and old TMX files do, becomes CSV text. The points of a polygon or a line are its
 * text.
 */
#pragma once

#include "base/error.h"
#include "base/os/os.h"
#include "import/map_memory.h"

#include <stddef.h>
#include <stdint.h>

enum { TILED_MAX_NODES = 250000, TILED_MAX_DEPTH = 64 };

/* The offsets of nested groups add up. With this limit, their sum always fits in an int64_t. */
#define TILED_MAX_PIXELS 1e9

typedef struct {
    char *bytes; /* NULL while empty, and otherwise followed by a NUL */
    size_t size, capacity;
} TiledBuffer;

typedef struct TiledDocument TiledDocument;
typedef struct TiledNode TiledNode;

struct TiledNode {
    const TiledDocument *document;
    TiledNode *parent, *first_child, *last_child, *next_sibling;
    TiledNode *next_created; /* links all of the nodes, in the order in which they were added */
    int line;                /* 0 in JSON, whose parser does not keep lines */
    int depth;
    TiledBuffer attributes; /* name, NUL, value, NUL, and so on */
    TiledBuffer text;
    void *origin; /* the JSON value that this node is made from, while the tree is being built */
    char tag[16];
};

struct TiledDocument {
    TiledNode *root, *last_created;
    int node_count;
    MapMemory *memory; /* counts the nodes, and what reading them takes */
    char path[PATH_SIZE];
};

/* Makes an empty document. Returns NULL if memory has run out. */
TiledDocument *tiled_document_create(const char *path, MapMemory *memory);
void tiled_document_free(TiledDocument *document);

/* Gives "" for an attribute that is absent. */
const char *tiled_attribute(const TiledNode *node, const char *name);
const TiledNode *tiled_child(const TiledNode *node, const char *tag);
bool tiled_is(const TiledNode *node, const char *tag);

/* The value of a custom property, in any letter case, or "". */
const char *tiled_property(const TiledNode *node, const char *name);

/* Tiled 1.9 writes "class" where the other versions write "type". */
const char *tiled_class(const TiledNode *node);

/* Both leave `*value` alone if the attribute is absent. */
bool tiled_integer(const TiledNode *node, const char *name, int64_t min, int64_t max,
                   int64_t *value, Error *error);
bool tiled_pixels(const TiledNode *node, const char *name, double *value, Error *error);

/* Gives "file:line: layer 'name': cause", naming the node as Tiled's window does. */
bool tiled_fail(const TiledNode *node, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);

/* The XML and JSON readers build the tree with these. A node without a parent becomes the root. */
TiledNode *tiled_add_node(TiledDocument *document, TiledNode *parent, const char *tag,
                          Error *error);
bool tiled_add_attribute(TiledNode *node, const char *name, const char *value, Error *error);
bool tiled_add_text(TiledNode *node, const char *text, size_t size, Error *error);

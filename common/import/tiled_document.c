#include "import/tiled_document.h"

#include "base/text.h"
#include "base/utf8.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* What malloc adds to each block, at most. */
enum { BLOCK_OVERHEAD = 24 };

static bool append(const TiledNode *node, TiledBuffer *buffer, const char *bytes, size_t size,
                   Error *error) {
    if (buffer->size + size >= buffer->capacity) {
        size_t capacity = (buffer->size + size) / 8 * 9 + 48;
        size_t growth = capacity - buffer->capacity + (buffer->bytes ? 0 : BLOCK_OVERHEAD);
        if (!map_memory_take(node->document->memory, growth, error)) return false;
        char *grown = realloc(buffer->bytes, capacity);
        if (!grown) return map_memory_ran_out(error);
        buffer->bytes = grown;
        buffer->capacity = capacity;
    }
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    buffer->bytes[buffer->size] = '\0';
    return true;
}

bool tiled_add_attribute(TiledNode *node, const char *name, const char *value, Error *error) {
    /* Tiled writes only a few short attributes. The limit keeps lookups quick in a hostile file. */
    enum { MAX_VALUE_SIZE = PATH_SIZE, MAX_TOTAL_SIZE = 4 * PATH_SIZE };
    if (node->attributes.size + strlen(name) > MAX_TOTAL_SIZE)
        return error_set(error, "a %s has too many attributes", node->tag);
    char cut[MAX_VALUE_SIZE];
    text_copy(cut, sizeof cut, value);
    const char *trimmed = text_trim(cut);
    return append(node, &node->attributes, name, strlen(name) + 1, error) &&
           append(node, &node->attributes, trimmed, strlen(trimmed) + 1, error);
}

bool tiled_add_text(TiledNode *node, const char *text, size_t size, Error *error) {
    return append(node, &node->text, text, size, error);
}

TiledNode *tiled_add_node(TiledDocument *document, TiledNode *parent, const char *tag,
                          Error *error) {
    int depth = parent ? parent->depth + 1 : 0;
    if (document->node_count == TILED_MAX_NODES || depth > TILED_MAX_DEPTH) {
        error_set(error, "there are over %d elements, or they nest over %d deep; simplify the map",
                  TILED_MAX_NODES, TILED_MAX_DEPTH);
        return NULL;
    }
    if (!map_memory_take(document->memory, BLOCK_OVERHEAD, error)) return NULL;
    TiledNode *node = map_memory_allocate(document->memory, sizeof *node, error);
    if (!node) return NULL;
    *node = (TiledNode){.document = document, .parent = parent, .depth = depth};
    text_copy(node->tag, sizeof node->tag, tag);
    *(document->last_created ? &document->last_created->next_created : &document->root) = node;
    document->last_created = node;
    document->node_count++;
    if (parent) {
        *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = node;
        parent->last_child = node;
    }
    return node;
}

TiledDocument *tiled_document_create(const char *path, MapMemory *memory) {
    TiledDocument *document = calloc(1, sizeof *document);
    if (!document) return NULL;
    text_copy(document->path, sizeof document->path, path);
    document->memory = memory;
    return document;
}

void tiled_document_free(TiledDocument *document) {
    if (!document) return;
    for (TiledNode *node = document->root, *next; node; node = next) {
        next = node->next_created;
        free(node->attributes.bytes);
        free(node->text.bytes);
        free(node);
    }
    free(document);
}

const char *tiled_attribute(const TiledNode *node, const char *name) {
    for (size_t at = 0; at < node->attributes.size;) {
        const char *key = node->attributes.bytes + at, *value = key + strlen(key) + 1;
        if (text_is_keyword(key, name)) return value;
        at += strlen(key) + strlen(value) + 2;
    }
    return "";
}

bool tiled_is(const TiledNode *node, const char *tag) {
    return text_is_keyword(node->tag, tag);
}

const TiledNode *tiled_child(const TiledNode *node, const char *tag) {
    const TiledNode *child = node->first_child;
    while (child && !tiled_is(child, tag)) child = child->next_sibling;
    return child;
}

const char *tiled_property(const TiledNode *node, const char *name) {
    const TiledNode *list = tiled_child(node, "properties");
    for (const TiledNode *item = list ? list->first_child : NULL; item; item = item->next_sibling) {
        if (!text_is_keyword(tiled_attribute(item, "name"), name)) continue;
        const char *value = tiled_attribute(item, "value");
        return !*value && item->text.bytes ? item->text.bytes : value;
    }
    return "";
}

const char *tiled_class(const TiledNode *node) {
    const char *name = tiled_attribute(node, "class");
    return *name ? name : tiled_attribute(node, "type");
}

bool tiled_integer(const TiledNode *node, const char *name, int64_t min, int64_t max,
                   int64_t *value, Error *error) {
    const char *text = tiled_attribute(node, name);
    if (!*text || text_to_int(text, min, max, value)) return true;
    return tiled_fail(node, error, "%s is '%.32s'; it must be a whole number from %lld to %lld",
                      name, text, (long long)min, (long long)max);
}

bool tiled_pixels(const TiledNode *node, const char *name, double *value, Error *error) {
    const char *text = tiled_attribute(node, name);
    if (!*text) return true;
    char *end;
    *value = strtod(text, &end);
    if (!*end && fabs(*value) <= TILED_MAX_PIXELS) return true;
    return tiled_fail(node, error, "%s is '%.32s'; it must be a number within %.0f of 0", name,
                      text, TILED_MAX_PIXELS);
}

bool tiled_fail(const TiledNode *node, Error *error, const char *format, ...) {
    char cause[sizeof error->text], line[sizeof error->text];
    va_list args;
    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);

    const TiledNode *shown = node;
    while (shown->parent && (tiled_is(shown, "data") || tiled_is(shown, "chunk")))
        shown = shown->parent;
    const char *name = tiled_attribute(shown, "name"), *id = tiled_attribute(shown, "id");
    if (*id && (tiled_is(shown, "object") || tiled_is(shown, "tile")))
        error_set(error, "%s %.16s: %s", shown->tag, id, cause);
    else if (*name)
        error_set(error, "%s '%.64s': %s", tiled_is(shown, "objectgroup") ? "layer" : shown->tag,
                  name, cause);
    else
        error_set(error, "%s", cause);
    /* The message quotes the file and is shown in a terminal, so control characters must go. */
    utf8_clean(line, sizeof line, error->text);
    return error_at(error, node->document->path, node->line, "%s", line);
}

#include "import/tiled_parse.h"

#include "import/tiled_json.h"
#include "import/tiled_xml.h"

#include <stdlib.h>
#include <string.h>

static bool read_either_syntax(TiledDocument *document, const char *text, const char *root_tag,
                               Error *error) {
    bool is_json = text[strspn(text, " \t\n")] == '{';
    if (!(is_json ? tiled_json_read(document, text, root_tag, error)
                  : tiled_xml_read(document, text, error)))
        return false;
    const TiledNode *root = document->root;
    if (!tiled_is(root, root_tag))
        return error_at(error, document->path, root->line, "this is a '%s' file, not a Tiled %s",
                        root->tag, root_tag);
    const char *version = tiled_attribute(root, "version");
    if (strtol(version, NULL, 10) <= 1) return true;
    return tiled_fail(root, error, "format version %.16s is newer than 1.x; update Ringout",
                      version);
}

TiledDocument *tiled_parse(const char *text, const char *path, const char *root_tag,
                           MapMemory *memory, Error *error) {
    TiledDocument *document = tiled_document_create(path, memory);
    if (!document) {
        map_memory_ran_out(error);
        error_locate(error, path, 0);
        return NULL;
    }
    size_t size = strlen(text);
    if (map_memory_take(memory, size, error) || error_locate(error, path, 0)) {
        bool is_read = read_either_syntax(document, text, root_tag, error);
        map_memory_give(memory, size);
        if (is_read) return document;
    }
    tiled_document_free(document);
    return NULL;
}

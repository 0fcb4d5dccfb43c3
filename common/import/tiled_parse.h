/* tiled_parse.h: the text of a Tiled file, in XML or JSON, as a document. */
#pragma once

#include "import/tiled_document.h"

/* `root_tag` is the kind of file that is expected: "map", "tileset" or "template". Returns NULL if
 * the text is anything else, and otherwise a document that the caller frees. */
TiledDocument *tiled_parse(const char *text, const char *path, const char *root_tag,
                           MapMemory *memory, Error *error);

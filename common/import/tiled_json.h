/* tiled_json.h: reads Tiled's JSON files: maps (TMJ), tilesets (TSJ) and templates (TJ). */
#pragma once

#include "import/tiled_document.h"

/* Fills an empty document from decoded text, with the tree that the same file would have as XML.
 * A file that does not state its own type is taken to be a `root_tag`. */
bool tiled_json_read(TiledDocument *document, const char *text, const char *root_tag, Error *error);

/* tiled_xml.h: reads Tiled's XML files: maps (TMX), tilesets (TSX) and templates (TX). */
#pragma once

#include "import/tiled_document.h"

/* Fills an empty document from decoded text. */
bool tiled_xml_read(TiledDocument *document, const char *text, Error *error);

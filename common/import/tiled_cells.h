/* tiled_cells.h: a layer's tile ids, out of each encoding and compression. */
#pragma once

#include "import/tiled_document.h"

/* The top four bits of an id say how the tile is flipped or turned. */
#define TILED_ID_MASK UINT32_C(0x0FFFFFFF)

/* `holder` is the layer's `data` node or one of its chunks. Gives exactly `count` ids without their
 * flip bits, and never unpacks more than that. */
bool tiled_cells_decode(const TiledNode *data, const TiledNode *holder, uint32_t *ids, size_t count,
                        Error *error);

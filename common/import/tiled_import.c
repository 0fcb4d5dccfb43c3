#include "import/tiled_import.h"

bool tiled_spend_cells(TiledImport *import, const TiledNode *node, int64_t width, int64_t height,
                       Error *error) {
    /* A turned object or a padded chunk may overhang the largest map. */
    enum { MAX_SIDE = 2 * TILEMAP_MAX_SIDE };
    if (width > MAX_SIDE || height > MAX_SIDE)
        return tiled_fail(node, error, "it is larger than %d x %d tiles; make it smaller",
                          TILEMAP_MAX_SIDE, TILEMAP_MAX_SIDE);
    import->cells_used += width * height;
    if (import->cells_used <= TILED_MAX_CELLS) return true;
    return tiled_fail(node, error,
                      "the layers hold over %d cells in all; merge some, or call them 'decoration'",
                      TILED_MAX_CELLS);
}

#include "import/tiled_import.h"

bool tiled_layer_has_objects(const TiledLayer *layer) {
    return tiled_is(layer->node, "objectgroup");
}

TiledLabel tiled_layer_label(const TiledLayer *layer) {
    TiledLabel label;
    snprintf(label.text, sizeof label.text, "%s '%.64s'",
             tiled_layer_has_objects(layer) ? "object layer" : "layer",
             tiled_attribute(layer->node, "name"));
    return label;
}

void tiled_layer_report(const TiledImport *import, const TiledLayer *layer, const TiledTally *tally,
                        const char *reason, bool is_guess) {
    char counts[TILE_COUNT * 48] = "";
    size_t size = 0;
    for (int i = 1; i <= TILE_COUNT; i++) {
        int tile = i % TILE_COUNT;
        if (tally->counts[tile] == 0) continue;
        size +=
            (size_t)snprintf(counts + size, sizeof counts - size, "%s%d %.24s", size ? ", " : "",
                             tally->counts[tile], tile ? TILE_RULES[tile].name : "left out");
    }
    TiledLabel label = tiled_layer_label(layer);
    if (size == 0)
        map_report_note(import->report, "%s: empty", label.text);
    else if (is_guess)
        map_report_guess(import->report, "%s: %s, as %s", label.text, counts, reason);
    else
        map_report_note(import->report, "%s: %s, as %s", label.text, counts, reason);
}

bool tiled_spend_cells(TiledImport *import, const TiledNode *node, int64_t width, int64_t height,
                       Error *error) {
    /* A turned object or a padded chunk may overhang the largest map. */
    enum { MAX_SIDE = 2 * TILEMAP_MAX_SIDE };
    if (width > MAX_SIDE || height > MAX_SIDE)
        return tiled_fail(node, error, "it is larger than %d x %d tiles; make it smaller",
                          TILEMAP_MAX_SIDE, TILEMAP_MAX_SIDE);
    return tiled_spend(import, node, width * height, error);
}

bool tiled_spend(TiledImport *import, const TiledNode *node, int64_t steps, Error *error) {
    import->cells_used += steps;
    if (import->cells_used <= TILED_MAX_CELLS) return true;
    return tiled_fail(node, error,
                      "the layers hold over %d cells in all; merge some, or call them 'decoration'",
                      TILED_MAX_CELLS);
}

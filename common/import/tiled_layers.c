#include "import/tiled_layers.h"

#include <stdlib.h>

static bool is_layer(const TiledNode *node) {
    return tiled_is(node, "layer") || tiled_is(node, "objectgroup");
}

/* The next node in the file, going into groups but into nothing else. */
static const TiledNode *following(const TiledNode *node) {
    if (tiled_is(node, "group") && node->first_child) return node->first_child;
    while (node && !node->next_sibling) node = node->parent;
    return node ? node->next_sibling : NULL;
}

static bool has_parallax(const TiledNode *node) {
    const char *x = tiled_attribute(node, "parallaxx"), *y = tiled_attribute(node, "parallaxy");
    return (*x && strtod(x, NULL) != 1) || (*y && strtod(y, NULL) != 1);
}

static Convention convention_of_layer(const TiledNode *node, Convention group) {
    Convention named = convention_or(convention_of_name(tiled_class(node)),
                                     convention_of_name(tiled_attribute(node, "name")));
    Convention stated = convention_of_properties(node);
    /* `collides` on a layer of lava or of one-way platforms does not make it rock. */
    if (stated.meaning == MEANS_FLOOR && named.meaning > MEANS_PLATFORM &&
        !convention_is_scenery(named.meaning))
        return named;
    if (stated.meaning == MEANS_OPEN && named.meaning == MEANS_HAZARD) return named;
    if (stated.meaning == MEANS_OPEN) stated.meaning = MEANS_SCENERY;
    if (stated.meaning) return stated;
    if (group.meaning == MEANS_BACKGROUND) return group;
    if (has_parallax(node)) return (Convention){MEANS_BACKGROUND, true, true, "parallax"};
    return named.meaning > MEANS_MAIN ? named : convention_or(group, named);
}

static bool read_layer(const TiledImport *import, const TiledNode *node, const TiledLayer *group,
                       TiledLayer *layer, Error *error) {
    *layer = (TiledLayer){.node = node, .kind = tiled_kind_or(tiled_kind_of(node), group->kind)};
    if (!import->own_names_only) layer->usual = convention_of_layer(node, group->usual);
    if (layer->kind.resembles && convention_settles(layer->usual)) layer->kind = (TiledKind){0};
    if (!tiled_pixels(node, "offsetx", &layer->offset_x, error)) return false;
    if (!tiled_pixels(node, "offsety", &layer->offset_y, error)) return false;
    layer->offset_x += group->offset_x;
    layer->offset_y += group->offset_y;
    return true;
}

bool tiled_layers_read(TiledImport *import, const TiledNode *map, Error *error) {
    size_t count = 0;
    for (const TiledNode *node = map->first_child; node; node = following(node))
        count += is_layer(node);
    import->layers = map_memory_allocate(import->links->memory, count * sizeof(TiledLayer), error);
    if (!import->layers) return error_locate(error, map->document->path, 0);

    TiledLayer ancestry[TILED_MAX_DEPTH + 1] = {0}; /* by depth; the map's entry stays zero */
    for (const TiledNode *node = map->first_child; node; node = following(node)) {
        if (tiled_is(node, "imagelayer"))
            map_report_note(import->report, "image layer '%.64s': left out, as it is a picture",
                            tiled_attribute(node, "name"));
        if (!is_layer(node) && !tiled_is(node, "group")) continue;
        TiledLayer *layer = &ancestry[node->depth];
        if (!read_layer(import, node, layer - 1, layer, error)) return false;
        if (is_layer(node)) import->layers[import->layer_count++] = *layer;
    }
    return true;
}

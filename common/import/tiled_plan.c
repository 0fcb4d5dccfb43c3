#include "import/tiled_plan.h"

#include <string.h>

#define FOR_EACH_UNDECIDED(layer, import)                                                          \
    for (TiledLayer * (layer) = (import)->layers;                                                  \
         (layer) < (import)->layers + (import)->layer_count; (layer)++)                            \
        if ((layer)->survey.unexplained > 0 && !(layer)->reason)

static void guess(TiledLayer *layer, TiledTake take, const char *reason) {
    layer->take = take;
    layer->reason = reason;
    layer->is_guess = true;
}

static bool is_named_floor(const TiledLayer *layer) {
    return convention_tile(layer->usual.meaning) == TILE_SOLID;
}

/* A layer with a tile almost everywhere holds the sky as well as the ground. */
static bool fills_map(const TiledImport *import, const TiledLayer *layer) {
    CellBox box = import->canvas.bounds;
    int64_t area = (box.right - box.left) * (box.bottom - box.top);
    return !import->infinite && (int64_t)layer->survey.tiles * 10 >= area * 9;
}

static void leave_out_the_rest(TiledImport *import, const char *reason) {
    FOR_EACH_UNDECIDED (layer, import) guess(layer, TAKE_SPECIAL, reason);
}

static void plan_by_layer(TiledImport *import) {
    FOR_EACH_UNDECIDED (layer, import) {
        Meaning meaning = layer->usual.meaning;
        if (convention_is_scenery(meaning)) {
            layer->reason = layer->usual.is_property ? "a property of the layer makes it scenery"
                                                     : "its name means scenery";
        } else if (meaning == MEANS_THING) {
            layer->take = TAKE_SPECIAL;
            layer->reason = "its name means things that Ringout does not have";
        } else if (meaning == MEANS_HAZARD || meaning == MEANS_ONE_WAY ||
                   (convention_tile(meaning) && !import->has_own_solid_tiles &&
                    (layer->usual.is_property || !is_named_floor(layer)))) {
            guess(layer, TAKE_ALL,
                  layer->usual.is_property ? "a property of the layer says so"
                                           : "its name usually means that");
        }
    }
}

static bool has_solid_layer(const TiledImport *import) {
    for (size_t i = 0; i < import->layer_count; i++)
        if (import->layers[i].take == TAKE_ALL && is_named_floor(&import->layers[i])) return true;
    return false;
}

static bool plan_by_tile_properties(TiledImport *import) {
    bool found = false;
    FOR_EACH_UNDECIDED (layer, import) {
        const TiledSurvey *survey = &layer->survey;
        if (!survey->solid_by_property && !(survey->solid_by_class && fills_map(import, layer)))
            continue;
        guess(layer, TAKE_MARKED, "the tiles' properties or classes say which are solid");
        found = true;
    }
    return found;
}

/* Solid objects that lie on solid tiles would add nothing, so they show that the tiles are art. A
 * small patch does not show it for a layer that is `likely_floor`, and walls round the map's edge
 * do not hide it. */
static bool is_drawn_over(const TiledImport *import, CanvasTrace tiles, bool likely_floor) {
    if (!import->has_solid_objects || import->own_names_only) return false;
    CanvasOverlap overlap = canvas_overlap(&import->canvas, tiles);
    bool is_patch = likely_floor && overlap.covered_tops * 5 < overlap.tops;
    return overlap.covered_tops * 2 > overlap.tops ||
           (overlap.covered_tiles * 2 > overlap.covered && !is_patch);
}

/* Platforms need not be all of the ground. Tiled's own "Tile Layer 1" says nothing, though. */
static void plan_level_beside_platforms(TiledImport *import) {
    FOR_EACH_UNDECIDED (layer, import) {
        Convention usual = layer->usual;
        if (usual.meaning == MEANS_MAIN && usual.is_whole && !strstr(usual.source, "Tile Layer") &&
            !fills_map(import, layer))
            guess(layer, TAKE_ALL, "its name usually means the level itself");
    }
}

static bool plan_by_floor_names(TiledImport *import) {
    bool found = false, only_platforms = true;
    FOR_EACH_UNDECIDED (layer, import) {
        if (!is_named_floor(layer)) continue;
        if (fills_map(import, layer) && layer->survey.shaped)
            guess(layer, TAKE_SHAPED, "it fills the map, and only some tiles have a shape");
        else
            guess(layer, TAKE_ALL, "its name usually means a floor");
        found = true;
        only_platforms &= layer->usual.meaning == MEANS_PLATFORM;
    }
    if (found && only_platforms) plan_level_beside_platforms(import);
    return found;
}

/* Some games give a shape only to odd tiles, such as slopes, and take the others for full blocks.
 * Boxes speak against that, unless they are too few to be the ground. */
static bool plan_by_shapes(TiledImport *import) {
    bool found = false;
    FOR_EACH_UNDECIDED (layer, import) {
        const TiledSurvey *survey = &layer->survey;
        bool are_odd = survey->shaped * (survey->boxed ? 10 : 2) < survey->unexplained;
        if (!survey->shaped || (are_odd && !fills_map(import, layer))) continue;
        guess(layer, TAKE_SHAPED, "tiles with a collision shape are taken to be solid");
        found = true;
    }
    return found;
}

/* Takes the one undecided layer whose meaning is from `least` to `most`, if there is just one. */
static bool plan_last_layer(TiledImport *import, Meaning least, Meaning most) {
    TiledLayer *last = NULL;
    FOR_EACH_UNDECIDED (layer, import) {
        if (layer->usual.meaning < least || layer->usual.meaning > most) continue;
        if (last) return false;
        last = layer;
    }
    if (!last) return false;
    guess(last, TAKE_ALL,
          fills_map(import, last)
              ? "nothing says which tiles are sky; give the ground's tiles the property 'collides'"
              : "no other tile layer looks like the ground");
    return true;
}

static bool plan_by_tile_classes(TiledImport *import) {
    bool found = false;
    FOR_EACH_UNDECIDED (layer, import) {
        if (!layer->survey.solid_by_class) continue;
        guess(layer, TAKE_MARKED, "the tiles' classes say which are solid");
        found = true;
    }
    return found;
}

/* Steps 3 to 7. Returns why the layers that are still undecided are left out. */
static const char *plan_ground(TiledImport *import, bool has_one_layer) {
    static const char OTHERS[] = "other layers say what is solid";
    static const char ART[] = "the solid objects are drawn over it, so it is art";
    if (import->has_own_solid_objects && !has_one_layer) return OTHERS;
    bool found = has_solid_layer(import);
    found |= plan_by_tile_properties(import);
    bool has_floor = false;
    FOR_EACH_UNDECIDED (layer, import) has_floor |= is_named_floor(layer);
    if (is_drawn_over(import,
                      has_one_layer ? TRACE_ANY
                      : has_floor   ? TRACE_FLOOR
                                    : TRACE_TILE,
                      has_floor || has_one_layer)) {
        import->is_foreign = !import->has_own_solid_objects;
        return ART;
    }
    found |= plan_by_floor_names(import);
    import->is_foreign = found && !(has_one_layer && has_floor);
    if (found) return OTHERS;

    import->is_foreign = true;
    if (plan_by_shapes(import)) return OTHERS;
    import->is_foreign = !has_one_layer;
    if (import->own_names_only && !has_one_layer) return OTHERS;
    found = plan_last_layer(import, MEANS_NOTHING, has_one_layer ? MEANS_PLAYER : MEANS_MAIN) ||
            plan_by_tile_classes(import) || plan_last_layer(import, MEANS_MAIN, MEANS_MAIN);
    if (found || import->has_solid_objects) return OTHERS;
    import->is_foreign = false;
    return "nothing says what it is";
}

void tiled_plan(TiledImport *import) {
    int in_use = 0;
    for (size_t i = 0; i < import->layer_count; i++) in_use += import->layers[i].survey.tiles > 0;
    bool has_one_layer = in_use == 1;

    FOR_EACH_UNDECIDED (layer, import) {
        /* A map's only layer may hold its ground, whatever it is called. */
        bool is_background = import->has_solid_objects && layer->usual.meaning == MEANS_BACKGROUND;
        if (has_one_layer && !is_background && !is_named_floor(layer))
            layer->usual = (Convention){0};
        layer->is_guess = has_one_layer;
        Error doubt;
        if (has_one_layer || tiled_kind_check(&layer->kind, &doubt)) continue;
        map_report_doubt(import->report, &doubt);
        layer->reason = "its name is unclear";
    }
    plan_by_layer(import);
    if (!import->has_own_solid_tiles)
        leave_out_the_rest(import, plan_ground(import, has_one_layer));
    else if (!has_one_layer)
        leave_out_the_rest(import, "Ringout's own names say what is solid");
    else
        plan_last_layer(import, MEANS_NOTHING, MEANS_BACKGROUND);
}

bool tiled_plan_takes_sky(const TiledImport *import) {
    for (size_t i = 0; i < import->layer_count; i++)
        if (import->layers[i].take == TAKE_ALL && fills_map(import, &import->layers[i]))
            return true;
    return false;
}

#include "import/tiled_objects.h"

#include "base/text.h"
#include "import/tiled_cells.h"
#include "import/tiled_verdict.h"

#include <string.h>

/* One walk through a layer's objects. */
typedef struct {
    TiledImport *import;
    const TiledLayer *layer;

    VerdictContext context;

    Verdict verdict; /* on the object that is being visited */
    int64_t cell_count;

    TiledTally tally;
    Convention guessed_from;
    bool left_out_ground, has_slopes;
    char left_out[120]; /* their classes or names */
} Pass;

typedef bool ObjectVisitor(Pass *pass, const TiledObject *object, Error *error);

static bool read_object(TiledImport *import, const TiledNode *node, TiledObject *object,
                        Error *error) {
    *object = (TiledObject){.node = node, .base = node};
    const TiledTilesets *tilesets = import->tilesets;
    if (*tiled_attribute(node, "template")) {
        const TiledLink *link = tiled_links_template(import->links, node, error);
        if (!link) return false;
        if (link->object) object->base = link->object;
        object->base_properties = link->properties;
        if (tiled_object_owner(object, "gid") != node) tilesets = &link->tilesets;
    }
    int64_t gid = 0;
    if (!tiled_integer(tiled_object_owner(object, "gid"), "gid", 0, UINT32_MAX, &gid, error))
        return false;
    uint32_t id = (uint32_t)gid & TILED_ID_MASK;
    const TiledTile *tile = tiled_tile_of(tilesets, id);
    object->is_tile = id != 0;
    object->set = tiled_tileset_of(tilesets, id);
    if (tile) object->tile = *tile;
    return true;
}

static bool visit_objects(Pass *pass, ObjectVisitor *visit, Error *error) {
    for (const TiledNode *node = pass->layer->node->first_child; node; node = node->next_sibling) {
        TiledObject object;
        if (tiled_is(node, "object") &&
            !(read_object(pass->import, node, &object, error) && visit(pass, &object, error)))
            return false;
    }
    return true;
}

static bool observe(Pass *pass, const TiledObject *object, Error *error) {
    (void)error;
    verdict_observe(&pass->context, object);
    return true;
}

static bool judge_objects(Pass *pass, ObjectVisitor *visit, Error *error) {
    pass->context = (VerdictContext){.import = pass->import, .layer = pass->layer};
    return visit_objects(pass, observe, error) && visit_objects(pass, visit, error);
}

static bool trace_cell(void *context, int64_t x, int64_t y, Error *error) {
    (void)error;
    Pass *pass = context;
    canvas_trace(&pass->import->canvas, x, y, TRACE_OBJECT);
    pass->cell_count++;
    return true;
}

static bool survey_object(Pass *pass, const TiledObject *object, Error *error) {
    TiledImport *import = pass->import;
    Verdict verdict = verdict_on(&pass->context, object);
    if (verdict.tile != TILE_SOLID) return true;
    TiledShape shape;
    pass->cell_count = 0;
    bool traced = tiled_shape_read(import, pass->layer, object, &shape, error) &&
                  tiled_shape_visit(import, &shape, trace_cell, pass, error);
    tiled_shape_free(import, &shape);
    if (pass->cell_count == 0) return traced;
    import->has_solid_objects = true;
    import->has_own_solid_objects |= verdict.kind.known;

    return traced;
}

bool tiled_objects_survey(TiledImport *import, const TiledLayer *layer, Error *error) {
    return judge_objects(&(Pass){.import = import, .layer = layer}, survey_object, error);
}

static void doubt(const Pass *pass, const Error *error) {
    map_report_doubt(pass->import->report, error);
}

static void apply_team(Pass *pass, const TiledObject *object) {
    if (pass->verdict.tile != TILE_SPAWN || !pass->verdict.kind.known) return;
    const char *team = tiled_property(object->node, "team");
    if (!*team) team = tiled_property(object->base, "team");
    if (!*team) return;
    pass->verdict.tile = text_is_keyword(team, "red") ? TILE_RED_SPAWN : TILE_BLUE_SPAWN;
    if (pass->verdict.tile == TILE_RED_SPAWN || text_is_keyword(team, "blue")) return;
    Error error;
    tiled_fail(object->node, &error, "its team is '%.32s'; make it red or blue", team);
    doubt(pass, &error);
}

static bool paint_cell(void *context, int64_t x, int64_t y, Error *error) {
    Pass *pass = context;
    pass->cell_count++;
    return canvas_paint(&pass->import->canvas, x, y, pass->verdict.tile, pass->verdict.kind.known,
                        error) ||
           tiled_fail(pass->layer->node, error, "%s", error->text);
}

static bool paint_body(Pass *pass, const TiledShape *shape, Error *error) {
    const TiledImport *import = pass->import;
    int64_t x, y;
    tiled_shape_feet(import, shape, &x, &y);
    Error problem;
    if (!import->infinite && !canvas_contains(&import->canvas, x, y))
        tiled_fail(shape->node, &problem, "it is outside the map; move it inside");
    else if (canvas_has_terrain(&import->canvas, x, y))
        tiled_fail(shape->node, &problem,
                   "it has no room in tile %lld, %lld; move it to an empty one", (long long)x,
                   (long long)y);
    else
        return paint_cell(pass, x, y, error);
    if (import->is_foreign)
        map_report_guess(import->report, "a spawn or slime is left out: %s", problem.text);
    else
        doubt(pass, &problem);
    return true;
}

static void leave_out(Pass *pass, const TiledObject *object) {
    pass->tally.counts[TILE_EMPTY]++;
    pass->left_out_ground |= pass->verdict.may_be_ground;
    char quoted[40];
    snprintf(quoted, sizeof quoted, " '%.32s'", tiled_object_label(object));
    size_t size = strlen(pass->left_out);
    if (*tiled_object_label(object) && !strstr(pass->left_out, quoted) &&
        size + strlen(quoted) < sizeof pass->left_out)
        text_copy(pass->left_out + size, sizeof pass->left_out - size, quoted);
}

static bool paint_shape(Pass *pass, const TiledShape *shape, Error *error) {
    Verdict *verdict = &pass->verdict;
    /* In a solid layer, the word must set a platform apart. Elsewhere it may just mean ground. */
    double thin = pass->import->tile_height * (verdict->kind.known ? 1.25 : 0.75);
    if (verdict->is_one_way_if_thin && verdict->tile == TILE_SOLID &&
        2 * tiled_shape_reach_y(shape) < thin) {
        verdict->tile = TILE_ONE_WAY;
        verdict->usual = (Convention){.meaning = MEANS_PLATFORM, .source = "platform"};
    }
    pass->has_slopes |= shape->points != NULL;
    if (tile_is_spawn(verdict->tile) || verdict->tile == TILE_SLIME)
        return paint_body(pass, shape, error);
    return tiled_shape_visit(pass->import, shape, paint_cell, pass, error);
}

static bool paint_object(Pass *pass, const TiledObject *object, Error *error) {
    pass->verdict = verdict_on(&pass->context, object);
    pass->cell_count = 0;
    Error unclear;
    if (!tiled_kind_check(&pass->verdict.kind, &unclear)) doubt(pass, &unclear);
    if (pass->verdict.tile != TILE_EMPTY) {
        apply_team(pass, object);
        TiledShape shape;
        bool painted = tiled_shape_read(pass->import, pass->layer, object, &shape, error) &&
                       paint_shape(pass, &shape, error);
        tiled_shape_free(pass->import, &shape);
        if (!painted) return false;
    }
    if (pass->verdict.usual.meaning) pass->guessed_from = pass->verdict.usual;
    if (pass->cell_count > 0)
        pass->tally.counts[pass->verdict.tile]++;
    else
        leave_out(pass, object);
    return true;
}

static void report_layer(const Pass *pass) {
    Error reason;
    bool paints = false;
    for (int tile = TILE_EMPTY + 1; tile < TILE_COUNT; tile++)
        paints |= pass->tally.counts[tile] > 0;
    if (pass->layer->kind.tile == TILE_SPAWN && pass->guessed_from.meaning)
        error_set(&reason, "only players spawn");
    else if (pass->guessed_from.meaning)
        error_set(&reason, "the %s '%.64s' usually means that",
                  pass->guessed_from.is_property ? "property" : "name", pass->guessed_from.source);
    else if (paints)
        error_set(&reason, "Ringout's own names say so");
    else if (pass->left_out_ground && pass->import->has_own_solid_tiles)
        error_set(&reason, "Ringout's own names say what is solid");
    else
        error_set(&reason, "nothing makes them ground or spawns in the map");
    if (*pass->left_out) error_set(&reason, "%s; left out are%s", reason.text, pass->left_out);
    if (pass->has_slopes)
        error_set(&reason, "%s; polygons and lines become whole tiles", reason.text);
    tiled_layer_report(pass->import, pass->layer, &pass->tally, reason.text,
                       pass->guessed_from.meaning || pass->left_out_ground);
}

bool tiled_objects_paint(TiledImport *import, const TiledLayer *layer, Error *error) {
    Pass pass = {.import = import, .layer = layer};
    if (!judge_objects(&pass, paint_object, error)) return false;
    report_layer(&pass);
    import->left_out_anything |= pass.tally.counts[TILE_EMPTY] > 0;
    return true;
}

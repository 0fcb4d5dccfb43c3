#include "import/tiled_objects.h"

#include "base/text.h"
#include "import/tiled_cells.h"
#include "import/tiled_shape.h"

#include <stdlib.h>
#include <string.h>

/* What an object becomes. */
typedef struct {
    Tile tile;
    TiledKind kind;   /* by Ringout's own names */
    Convention usual; /* what decided instead, if it means anything */
    bool is_one_way_if_thin;
    bool may_be_ground; /* though it is left out */
} Verdict;

/* One walk through a layer's objects. */
typedef struct {
    TiledImport *import;
    const TiledLayer *layer;

    bool has_player; /* some object in the layer calls itself one */
    bool has_marked; /* some object in it has a property that says it is solid */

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

static const TiledNode *class_owner(const TiledObject *object) {
    return *tiled_class(object->node) ? object->node : object->base;
}

static const char *name_of(const TiledObject *object) {
    return tiled_attribute(tiled_object_owner(object, "name"), "name");
}

/* The class if there is one, or else the name. */
static const char *label_of(const TiledObject *object) {
    const char *label = tiled_class(class_owner(object));
    return *label ? label : name_of(object);
}

static Convention convention_of(const TiledObject *object) {
    Convention stated =
        convention_or(convention_of_properties(object->node), object->base_properties);
    Convention named =
        convention_or(convention_of_name(tiled_class(class_owner(object))),
                      convention_or(object->tile.usual, convention_of_name(name_of(object))));
    /* Coins and players collide too, but are no ground for that. */
    bool is_vague =
        stated.meaning <= MEANS_FLOOR && named.meaning > MEANS_PROP && named.meaning != MEANS_FLOOR;
    return is_vague ? named : convention_or(stated, named);
}

static TiledKind own_kind_of(const TiledObject *object, const TiledLayer *layer) {
    TiledKind kind = tiled_kind_or(tiled_kind_of_class(class_owner(object)), object->tile.kind);
    if (kind.known || kind.resembles) return kind;
    /* A name is often only a label, such as "spawn by the door", so one that merely resembles a
     * kind gives way to the layer's kind. */
    kind = tiled_kind_of_name(tiled_object_owner(object, "name"));
    return kind.resembles && layer->kind.known ? layer->kind : tiled_kind_or(kind, layer->kind);
}

static bool is_player(const TiledObject *object) {
    return convention_of_name(label_of(object)).meaning == MEANS_PLAYER;
}

/* A layer of spawn points often holds all that its game spawns: fruit, doors and enemies too. */
static bool is_no_player(const Pass *pass, const TiledObject *object, Convention usual) {
    const char *label = label_of(object);
    if (usual.meaning == MEANS_THING || usual.meaning == MEANS_PROP)
        if (usual.is_whole || *tiled_class(class_owner(object))) return true;
    return pass->has_player && *label && !is_player(object) &&
           !tiled_kind_of_name(tiled_object_owner(object, "name")).resembles;
}

/* The object has only its layer's kind, and may say more exactly what it is. */
static Verdict refine(const Pass *pass, const TiledObject *object, Verdict verdict,
                      Convention usual) {
    if (verdict.tile == TILE_SPAWN && is_no_player(pass, object, usual))
        return (Verdict){.usual = {.meaning = MEANS_THING, .source = label_of(object)}};
    if (verdict.tile != TILE_SOLID || !usual.is_whole) return verdict;
    Meaning meaning = usual.meaning;
    if (meaning == MEANS_ONE_WAY || meaning == MEANS_HAZARD || meaning == MEANS_THING ||
        meaning == MEANS_PLAYER) {
        verdict.tile = convention_tile(meaning);
        verdict.usual = usual;
    }
    verdict.is_one_way_if_thin = meaning == MEANS_PLATFORM;
    return verdict;
}

static bool is_point(const TiledObject *object) {
    const char *width = tiled_attribute(tiled_object_owner(object, "width"), "width");
    return strtod(width, NULL) == 0 && !object->is_tile && !tiled_object_child(object, "polygon") &&
           !tiled_object_child(object, "polyline");
}

static Verdict judge_by_convention(const Pass *pass, const TiledObject *object, Convention usual) {
    const TiledImport *import = pass->import;
    Convention of_layer = pass->layer->usual;
    if (convention_is_scenery(of_layer.meaning) ||
        (of_layer.meaning == MEANS_THING && usual.meaning != MEANS_PLAYER))
        return (Verdict){0};
    Verdict verdict = {.is_one_way_if_thin = usual.meaning == MEANS_PLATFORM};
    bool layer_is_exact =
        convention_tile(of_layer.meaning) > TILE_SOLID &&
        (convention_tile(usual.meaning) == TILE_SOLID || usual.meaning == MEANS_OPEN);
    verdict.usual = usual.meaning > MEANS_PROP && !layer_is_exact ? usual : of_layer;
    verdict.tile = convention_tile(verdict.usual.meaning);
    if (pass->has_marked && verdict.tile == TILE_SOLID && usual.meaning <= MEANS_PROP)
        return (Verdict){.may_be_ground = true};
    if (verdict.usual.meaning == MEANS_PLAYER && import->is_foreign &&
        (usual.meaning == MEANS_PLAYER || !is_no_player(pass, object, usual)))
        verdict.tile = TILE_SPAWN;

    bool is_area = !is_point(object);
    bool is_ground = tile_is_terrain(verdict.tile);
    bool is_overruled = is_ground && import->has_own_solid_tiles && verdict.tile != TILE_SPIKES &&
                        verdict.tile != TILE_ONE_WAY;
    if (verdict.tile != TILE_EMPTY && !is_overruled && (is_area || !is_ground)) return verdict;
    bool is_nameless =
        verdict.usual.meaning <= MEANS_PROP && !object->is_tile && !*label_of(object);
    return (Verdict){.may_be_ground = is_area && (is_overruled || is_nameless)};
}

static Verdict judge(const Pass *pass, const TiledObject *object) {
    if (tiled_object_child(object, "text")) return (Verdict){0};
    const TiledLayer *layer = pass->layer;
    TiledKind kind = own_kind_of(object, layer);
    Verdict verdict = {.tile = kind.tile, .kind = kind};
    bool is_inherited = kind.node == layer->kind.node;
    if (pass->import->own_names_only || (kind.known && !is_inherited)) return verdict;

    Convention usual = convention_of(object);
    if (kind.known) return refine(pass, object, verdict, usual);
    bool is_scenery =
        convention_is_scenery(layer->usual.meaning) || layer->usual.meaning == MEANS_THING;
    if (kind.resembles && !convention_settles(usual) && !is_scenery) return verdict;
    if (layer->kind.known)
        return refine(pass, object, (Verdict){.tile = layer->kind.tile, .kind = layer->kind},
                      usual);
    return judge_by_convention(pass, object, usual);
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

/* What one object says of itself can tell what the others in its layer are not. */
static bool look_around(Pass *pass, const TiledObject *object, Error *error) {
    (void)error;
    Convention label = convention_of_name(label_of(object));
    bool has_own_name = tiled_kind_of(object->node).known;
    pass->has_player |= label.is_whole && label.meaning == MEANS_PLAYER && !has_own_name;
    pass->has_marked |= convention_of_properties(object->node).meaning == MEANS_FLOOR;
    return true;
}

static bool judge_objects(Pass *pass, ObjectVisitor *visit, Error *error) {
    return visit_objects(pass, look_around, error) && visit_objects(pass, visit, error);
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
    Verdict verdict = judge(pass, object);
    if (verdict.tile != TILE_SOLID) return true;
    TiledShape shape;
    pass->cell_count = 0;
    bool traced = tiled_shape_read(import, pass->layer, object, &shape, error) &&
                  tiled_shape_visit(import, &shape, trace_cell, pass, error);
    tiled_shape_free(import, &shape);
    if (pass->cell_count == 0) return traced;
    import->has_solid_objects = true;
    import->has_own_solid_objects |= verdict.kind.known;
    import->has_own_solid_object_layer |= pass->layer->kind.tile == TILE_SOLID;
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
    snprintf(quoted, sizeof quoted, " '%.32s'", label_of(object));
    size_t size = strlen(pass->left_out);
    if (*label_of(object) && !strstr(pass->left_out, quoted) &&
        size + strlen(quoted) < sizeof pass->left_out)
        text_copy(pass->left_out + size, sizeof pass->left_out - size, quoted);
}

static bool paint_shape(Pass *pass, const TiledObject *object, const TiledShape *shape,
                        Error *error) {
    Verdict *verdict = &pass->verdict;
    /* In a solid layer, the word must set a platform apart. Elsewhere it may just mean ground. */
    double thin = pass->import->tile_height * (verdict->kind.known ? 1.25 : 0.75);
    if (verdict->is_one_way_if_thin && verdict->tile == TILE_SOLID &&
        2 * tiled_shape_reach_y(shape) < thin) {
        verdict->tile = TILE_ONE_WAY;
        verdict->usual = convention_of(object);
    }
    pass->has_slopes |= shape->points != NULL;
    if (tile_is_spawn(verdict->tile) || verdict->tile == TILE_SLIME)
        return paint_body(pass, shape, error);
    return tiled_shape_visit(pass->import, shape, paint_cell, pass, error);
}

static bool paint_object(Pass *pass, const TiledObject *object, Error *error) {
    pass->verdict = judge(pass, object);
    pass->cell_count = 0;
    Error unclear;
    if (!tiled_kind_check(&pass->verdict.kind, &unclear)) doubt(pass, &unclear);
    if (pass->verdict.tile != TILE_EMPTY) {
        apply_team(pass, object);
        TiledShape shape;
        bool painted = tiled_shape_read(pass->import, pass->layer, object, &shape, error) &&
                       paint_shape(pass, object, &shape, error);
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

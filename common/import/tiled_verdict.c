#include "import/tiled_verdict.h"

#include <stdlib.h>

static const TiledNode *class_owner(const TiledObject *object) {
    return *tiled_class(object->node) ? object->node : object->base;
}

static const char *name_of(const TiledObject *object) {
    return tiled_attribute(tiled_object_owner(object, "name"), "name");
}

const char *tiled_object_label(const TiledObject *object) {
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
    return convention_of_name(tiled_object_label(object)).meaning == MEANS_PLAYER;
}

/* A layer of spawn points often holds all that its game spawns: fruit, doors and enemies too. */
static bool is_no_player(const VerdictContext *context, const TiledObject *object,
                         Convention usual) {
    const char *label = tiled_object_label(object);
    if (usual.meaning == MEANS_THING || usual.meaning == MEANS_PROP)
        if (usual.is_whole || *tiled_class(class_owner(object))) return true;
    return context->has_player && *label && !is_player(object) &&
           !tiled_kind_of_name(tiled_object_owner(object, "name")).resembles;
}

/* The object has only its layer's kind, and may say more exactly what it is. */
static Verdict refine(const VerdictContext *context, const TiledObject *object, Verdict verdict,
                      Convention usual) {
    if (verdict.tile == TILE_SPAWN && is_no_player(context, object, usual))
        return (Verdict){.usual = {.meaning = MEANS_THING, .source = tiled_object_label(object)}};
    if (verdict.tile != TILE_SOLID || !usual.is_whole) return verdict;
    Meaning meaning = usual.meaning;
    if (meaning == MEANS_ONE_WAY || meaning == MEANS_HAZARD || meaning == MEANS_THING ||
        convention_of_name(tiled_class(class_owner(object))).meaning == MEANS_PLAYER) {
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

static Verdict judge_by_convention(const VerdictContext *context, const TiledObject *object,
                                   Convention usual) {
    const TiledImport *import = context->import;
    Convention of_layer = context->layer->usual;
    if (convention_is_scenery(of_layer.meaning) ||
        (of_layer.meaning == MEANS_THING && usual.meaning != MEANS_PLAYER))
        return (Verdict){0};
    Verdict verdict = {.is_one_way_if_thin = usual.meaning == MEANS_PLATFORM};
    bool layer_is_exact =
        convention_tile(of_layer.meaning) > TILE_SOLID &&
        (convention_tile(usual.meaning) == TILE_SOLID || usual.meaning == MEANS_OPEN);
    verdict.usual = usual.meaning > MEANS_PROP && !layer_is_exact ? usual : of_layer;
    verdict.tile = convention_tile(verdict.usual.meaning);
    if (context->has_marked && verdict.tile == TILE_SOLID && usual.meaning <= MEANS_PROP)
        return (Verdict){.may_be_ground = true};
    if (verdict.usual.meaning == MEANS_PLAYER && import->is_foreign &&
        (usual.meaning == MEANS_PLAYER || !is_no_player(context, object, usual)))
        verdict.tile = TILE_SPAWN;

    bool is_area = !is_point(object);
    bool is_ground = tile_is_terrain(verdict.tile);
    bool is_overruled = is_ground && import->has_own_solid_tiles && verdict.tile != TILE_SPIKES &&
                        verdict.tile != TILE_ONE_WAY;
    if (verdict.tile != TILE_EMPTY && !is_overruled && (is_area || !is_ground)) return verdict;
    bool is_nameless =
        verdict.usual.meaning <= MEANS_PROP && !object->is_tile && !*tiled_object_label(object);
    return (Verdict){.may_be_ground = is_area && (is_overruled || is_nameless)};
}

Verdict verdict_on(const VerdictContext *context, const TiledObject *object) {
    if (tiled_object_child(object, "text")) return (Verdict){0};
    const TiledLayer *layer = context->layer;
    TiledKind kind = own_kind_of(object, layer);
    Verdict verdict = {.tile = kind.tile, .kind = kind};
    bool is_inherited = kind.node == layer->kind.node;
    if (context->import->own_names_only || (kind.known && !is_inherited)) return verdict;

    Convention usual = convention_of(object);
    if (kind.known) return refine(context, object, verdict, usual);
    bool is_scenery =
        convention_is_scenery(layer->usual.meaning) || layer->usual.meaning == MEANS_THING;
    if (kind.resembles && !convention_settles(usual) && !is_scenery) return verdict;
    if (layer->kind.known)
        return refine(context, object, (Verdict){.tile = layer->kind.tile, .kind = layer->kind},
                      usual);
    return judge_by_convention(context, object, usual);
}

void verdict_observe(VerdictContext *context, const TiledObject *object) {
    Convention label = convention_of_name(tiled_object_label(object));
    bool has_own_name = tiled_kind_of(object->node).known;
    context->has_player |= label.is_whole && label.meaning == MEANS_PLAYER && !has_own_name;
    context->has_marked |= convention_of_properties(object->node).meaning == MEANS_FLOOR;
}

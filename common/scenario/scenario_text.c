#include "scenario/scenario.h"

#include "maps/decimal.h"
#include "maps/directive.h"
#include "maps/map_text.h"
#include "maps/tuning_text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_POSITION_PX = 1000000 };

typedef struct {
    int line;
    Fixed x, y, vx, vy;
    bool faces_left;
} Placement;

typedef struct {
    Scenario *scenario;
    TuningLines tuning;
    bool has_ticks;
    Placement placements[WORLD_MAX_BODIES];
} Reader;

static int32_t find_body(const Scenario *scenario, const char *name) {
    for (int32_t slot = 0; slot < scenario->body_count; slot++)
        if (strcmp(scenario->names[slot], name) == 0) return slot;
    return NO_BODY;
}

static bool add_name(Scenario *scenario, const char *name, Error *error) {
    if (scenario->body_count == WORLD_MAX_BODIES)
        return error_set(error, "there are more than %d bodies, slimes included; remove some",
                         WORLD_MAX_BODIES);
    if (strlen(name) >= SCENARIO_NAME_SIZE || strpbrk(name, ",\""))
        return error_set(error, "a body's name has at most %d bytes, and no comma or quote",
                         SCENARIO_NAME_SIZE - 1);
    if (find_body(scenario, name) != NO_BODY)
        return error_set(error, "there is a body '%s' already; give this one another name", name);
    text_copy(scenario->names[scenario->body_count++], SCENARIO_NAME_SIZE, name);
    return true;
}

static bool read_pixels(const char *what, const char *text, int32_t most, Fixed *value,
                        Error *error) {
    return decimal_read(text, -PX(most), PX(most), value) ||
           error_set(error, "%s must be a number from %d to %d, such as 20.5, not '%.40s'", what,
                     -most, most, text);
}

/* Cuts `text` at the separator, and returns what follows it, or NULL if there is none. */
static const char *cut_at(char *text, char separator) {
    char *at = strchr(text, separator);
    if (!at) return NULL;
    *at = '\0';
    return at + 1;
}

static bool read_property(Placement *placement, char *word, Error *error) {
    enum { FACING, VX, VY };
    static const char *const PROPERTIES[] = {"facing", "vx", "vy", NULL};
    static const char *const FACINGS[] = {"left", "right", NULL};
    const char *value = cut_at(word, '=');
    int property = directive_choose(word, "property", PROPERTIES, error);
    if (property < 0) return false;
    if (!value) return error_set(error, "write %s=VALUE, with no spaces", PROPERTIES[property]);
    if (property != FACING)
        return read_pixels(PROPERTIES[property], value, TUNING_MAX_PX,
                           property == VX ? &placement->vx : &placement->vy, error);
    int facing = directive_choose(value, "facing", FACINGS, error);
    placement->faces_left = facing == 0;
    return facing >= 0;
}

static bool read_body(Reader *reader, char *rest, int line, Error *error) {
    const char *name = text_next_word(&rest);
    const char *left = text_next_word(&rest);
    const char *top = text_next_word(&rest);
    if (!name || !left || !top)
        return error_set(error, "a body needs a name, a left and a top, as in 'body A 20 10'");
    if (!add_name(reader->scenario, name, error)) return false;
    Placement *placement = &reader->placements[reader->scenario->body_count - 1];
    placement->line = line;
    if (!read_pixels("left", left, MAX_POSITION_PX, &placement->x, error) ||
        !read_pixels("top", top, MAX_POSITION_PX, &placement->y, error))
        return false;
    for (char *word; (word = text_next_word(&rest));)
        if (!read_property(placement, word, error)) return false;
    return true;
}

static bool read_control(char *word, ControlSet *controls, Error *error) {
    /* The buttons are in the order of their bits. */
    static const char *const WORDS[] = {"jump", "dash", "backstep", "down", "left", "right", NULL};
    const char *strength = cut_at(word, ':');
    int index = directive_choose(word, "input", WORDS, error);
    if (index < 0) return false;
    if (index < BUTTON_COUNT) {
        *controls |= (ControlSet)(1U << index);
        return !strength ||
               error_set(error, "only left and right take a strength; write '%s'", word);
    }
    int64_t step = MOVE_FULL;
    if (strength && !text_to_int(strength, 1, MOVE_FULL, &step))
        return error_set(error, "a stick goes from %s:1 to %s:%d, not '%.40s'", word, word,
                         MOVE_FULL, strength);
    *controls |= script_stick((int32_t)(index == BUTTON_COUNT ? -step : step));
    return true;
}

static bool read_input(Scenario *scenario, char *rest, Error *error) {
    const char *name = text_next_word(&rest);
    char *range = text_next_word(&rest);
    if (!name || !range)
        return error_set(error, "an input needs a body and its ticks, as in 'input A 1-30 right'");
    int32_t slot = find_body(scenario, name);
    if (slot == NO_BODY)
        return error_set(error, "there is no body '%.63s'; put its 'body' line above this one",
                         name);

    char shown[48];
    text_copy(shown, sizeof shown, range);
    const char *end = cut_at(range, '-');
    int64_t first;
    int64_t last;
    if (!text_to_int(range, 1, SCENARIO_MAX_TICKS, &first) ||
        !text_to_int(end ? end : range, first, SCENARIO_MAX_TICKS, &last))
        return error_set(error,
                         "'%s' is not a tick or a rising range of ticks; "
                         "count from 1, as in 12 or 1-30",
                         shown);
    ControlSet controls = 0;
    for (char *word; (word = text_next_word(&rest));)
        if (!read_control(word, &controls, error)) return false;
    return script_hold(&scenario->script, slot, (Tick)first, (Tick)last, controls) ||
           error_set(error, "out of memory for the inputs");
}

static bool read_ticks(Reader *reader, const char *rest, Error *error) {
    int64_t ticks;
    if (!text_to_int(rest, 0, SCENARIO_MAX_TICKS, &ticks))
        return error_set(error, "ticks must be a whole number from 0 to %d, not '%.40s'",
                         SCENARIO_MAX_TICKS, rest);
    reader->scenario->ticks = (Tick)ticks;
    reader->has_ticks = true;
    return true;
}

enum { LINE_TUNING, LINE_SET, LINE_BODY, LINE_INPUT, LINE_TICKS };

static bool read_line(void *context, int keyword, char *rest, int line, Error *error) {
    Reader *reader = context;
    switch (keyword) {
    case LINE_TUNING: return tuning_text_read_preset(&reader->tuning, rest, error);
    case LINE_SET: return tuning_text_read_override(&reader->tuning, rest, error);
    case LINE_BODY: return read_body(reader, rest, line, error);
    case LINE_INPUT: return read_input(reader->scenario, rest, error);
    default: return read_ticks(reader, rest, error);
    }
}

static bool place_bodies(const Reader *reader, const char *file, Error *error) {
    Scenario *scenario = reader->scenario;
    World *world = &scenario->world;
    for (int32_t slot = 0; slot < scenario->body_count; slot++) {
        const Placement *placement = &reader->placements[slot];
        if (!world_has_room(world, placement->x, placement->y))
            return error_at(error, file, placement->line,
                            "body '%s', of %s x %s px, is inside a solid tile or a wall; move it",
                            scenario->names[slot], decimal_of(world->tuning.body_width).text,
                            decimal_of(world->tuning.body_height).text);
        Body *body = &world->bodies[slot];
        *body = world_body_at(world, placement->x, placement->y);
        body->vx = placement->vx;
        body->vy = placement->vy;
        body->faces_left = placement->faces_left;
        if (body->vy < 0) {
            body->grounded = false;
            body->coyote_ticks = 0;
        }
    }
    return true;
}

static bool place_slimes(Scenario *scenario, const char *file, Error *error) {
    const TileMap *map = &scenario->world.map;
    int number = 0;
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        if (map->cells[cell] != TILE_SLIME) continue;
        char name[SCENARIO_NAME_SIZE];
        do snprintf(name, sizeof name, "slime%d", ++number);
        while (find_body(scenario, name) != NO_BODY);
        if (!add_name(scenario, name, error)) return error_locate(error, file, 0);
        Body *body = &scenario->world.bodies[scenario->body_count - 1];
        *body = world_body_at_tile(&scenario->world, cell % map->width, cell / map->width);
        body->is_slime = true;
    }
    return true;
}

static bool read_into(Scenario *scenario, char *text, const char *file, Error *error) {
    Reader reader = {.scenario = scenario, .tuning = {.tuning = tuning_default()}};
    MapTextExtension extension = {
        .keywords = {[LINE_TUNING] = "tuning",
                     [LINE_SET] = "set",
                     [LINE_BODY] = "body",
                     [LINE_INPUT] = "input",
                     [LINE_TICKS] = "ticks"},
        .read = read_line,
        .context = &reader,
    };
    if (!map_text_read(&scenario->stage, text, file, &reader.tuning.tuning, &extension, error))
        return false;
    world_init(&scenario->world, &scenario->stage.map, &reader.tuning.tuning);
    for (int32_t slot = 0; slot < WORLD_MAX_BODIES; slot++)
        scenario->report.bodies[slot].moved_by = NO_BODY;
    return place_bodies(&reader, file, error) && place_slimes(scenario, file, error) &&
           (reader.has_ticks ||
            error_at(error, file, 0,
                     "nothing says how long to run; add a line such as 'ticks 30'"));
}

Scenario *scenario_read(char *text, const char *file, Error *error) {
    Scenario *scenario = calloc(1, sizeof *scenario);
    if (!scenario) {
        error_at(error, file, 0, "out of memory for the scenario");
        return NULL;
    }
    if (read_into(scenario, text, file, error)) return scenario;
    scenario_destroy(scenario);
    return NULL;
}

#include "app/ballot_maps.h"

#include "game/modes/modes.h"
#include "maps/builtin.h"

#include <string.h>

static void free_choices(BallotMaps *maps) {
    for (int32_t choice = 0; choice < BALLOT_MAX_CHOICES; choice++)
        stage_free(&maps->stages[choice]);
}

void ballot_maps_free(BallotMaps *maps) {
    free_choices(maps);
    stage_free(&maps->first);
    *maps = (BallotMaps){0};
}

/* A label may go on with a mode in brackets. */
static bool names_map(const char *label, const char *name) {
    size_t length = strlen(name);
    return strncmp(label, name, length) == 0 &&
           (label[length] == '\0' || strncmp(label + length, " (", 2) == 0);
}

static void load(BallotMaps *maps) {
    Tuning tuning = tuning_default();
    for (size_t i = 0; i < builtin_map_count(); i++) {
        Stage stage;
        Error ignored; /* only memory can fail, and the choice then has no picture */
        if (!builtin_map_load(&stage, builtin_map_at(i), &tuning, &ignored)) continue;
        for (int32_t choice = 0; choice < BALLOT_MAX_CHOICES; choice++)
            if (!maps->stages[choice].map.cells && names_map(maps->labels[choice], stage.name))
                stage_copy(&maps->stages[choice], &stage, &ignored);
        stage_free(&stage);
    }
}

/* Returns the map that the match began on, or NULL. A mode with twists moves on from it, so it is
 * copied when it is first seen, which is in the warm-up and so without a twist. */
static const Stage *follow_first_stage(BallotMaps *maps, const Scene *scene) {
    const MatchStatus *status = &scene->board->status;
    if (maps->was_in_result && status->phase != PHASE_RESULT) stage_free(&maps->first);
    maps->was_in_result = status->phase == PHASE_RESULT;
    if (!mode_rules(status->mode)->has_twists) return scene->stage;
    /* At the end of a round, the next one's stage may come before its number. */
    bool is_first = status->round <= 1 && status->phase != PHASE_ROUND_OVER;
    if (is_first && (!maps->first.map.cells || strcmp(maps->first.name, scene->stage->name) != 0)) {
        Error ignored; /* as in load */
        stage_free(&maps->first);
        stage_copy(&maps->first, scene->stage, &ignored);
    }
    return maps->first.map.cells ? &maps->first : NULL;
}

void ballot_maps_find(BallotMaps *maps, const Scene *scene,
                      const Stage *found[BALLOT_MAX_CHOICES]) {
    const MatchStatus *status = &scene->board->status;
    for (int32_t choice = 0; choice < BALLOT_MAX_CHOICES; choice++) found[choice] = NULL;
    const Stage *first = follow_first_stage(maps, scene);
    if (status->phase != PHASE_RESULT) return;
    if (memcmp(maps->labels, status->ballot, sizeof maps->labels) != 0) {
        free_choices(maps);
        memcpy(maps->labels, status->ballot, sizeof maps->labels);
        load(maps);
    }
    for (int32_t choice = 0; choice < BALLOT_MAX_CHOICES; choice++) {
        const char *label = maps->labels[choice];
        if (maps->stages[choice].map.cells) found[choice] = &maps->stages[choice];
        if (names_map(label, scene->stage->name)) found[choice] = scene->stage;
        if (strcmp(label, BALLOT_SAME_AGAIN) == 0) found[choice] = first;
    }
}

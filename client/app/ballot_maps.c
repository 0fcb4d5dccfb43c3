#include "app/ballot_maps.h"

#include "maps/builtin.h"

#include <string.h>

void ballot_maps_free(BallotMaps *maps) {
    for (int32_t choice = 0; choice < BALLOT_MAX_CHOICES; choice++)
        stage_free(&maps->stages[choice]);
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

void ballot_maps_find(BallotMaps *maps, const Scene *scene,
                      const Stage *found[BALLOT_MAX_CHOICES]) {
    const MatchStatus *status = &scene->board->status;
    for (int32_t choice = 0; choice < BALLOT_MAX_CHOICES; choice++) found[choice] = NULL;
    if (status->phase != PHASE_RESULT) return;
    if (memcmp(maps->labels, status->ballot, sizeof maps->labels) != 0) {
        ballot_maps_free(maps);
        memcpy(maps->labels, status->ballot, sizeof maps->labels);
        load(maps);
    }
    for (int32_t choice = 0; choice < BALLOT_MAX_CHOICES; choice++) {
        const char *label = maps->labels[choice];
        if (maps->stages[choice].map.cells) found[choice] = &maps->stages[choice];
        if (strcmp(label, BALLOT_SAME_AGAIN) == 0 || names_map(label, scene->stage->name))
            found[choice] = scene->stage;
    }
}

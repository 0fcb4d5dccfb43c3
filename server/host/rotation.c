#include "host/rotation.h"

#include "base/text.h"
#include "game/modes/modes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BALLOT_CHOICES = 3 };
_Static_assert(BALLOT_CHOICES < (int)BALLOT_MAX_CHOICES, "they fit, with \"same again\"");

bool rotation_init(Rotation *rotation, const Stage *stages, int32_t size, Error *error) {
    *rotation = (Rotation){0};
    if (size < 1) return error_set(error, "the rotation has no map");
    rotation->stages = calloc((size_t)size, sizeof *rotation->stages);
    if (!rotation->stages) return error_set(error, "there is no memory for the maps");
    for (; rotation->size < size; rotation->size++) {
        if (stage_share(&rotation->stages[rotation->size], &stages[rotation->size], error))
            continue;
        rotation_free(rotation);
        return false;
    }
    return true;
}

void rotation_free(Rotation *rotation) {
    for (int32_t i = 0; i < rotation->size; i++) stage_free(&rotation->stages[i]);
    free(rotation->stages);
    *rotation = (Rotation){0};
}

bool rotation_same_stage(const Stage *a, const Stage *b) {
    return strcmp(a->name, b->name) == 0 && a->map.walls == b->map.walls &&
           a->map.width == b->map.width && a->map.height == b->map.height &&
           memcmp(a->map.cells, b->map.cells, (size_t)a->map.width * (size_t)a->map.height) == 0;
}

bool rotation_equal(const Rotation *a, const Rotation *b) {
    if (a->size != b->size) return false;
    for (int32_t i = 0; i < a->size; i++)
        if (!rotation_same_stage(&a->stages[i], &b->stages[i])) return false;
    return true;
}

int32_t rotation_entry_of(const Rotation *rotation, const Stage *stage) {
    for (int32_t entry = 0; entry < rotation->size; entry++)
        if (stage == &rotation->stages[entry]) return entry;
    return NO_ENTRY;
}

static void label_entry(char label[BALLOT_NAME_SIZE], const Stage *stage, EntryMode mode) {
    char ending[24] = "";
    if (mode.is_set)
        snprintf(ending, sizeof ending, " (%s%s)", mode_name(mode.mode),
                 mode.teams ? ", teams" : "");
    text_copy(label, BALLOT_NAME_SIZE - strlen(ending), stage->name);
    size_t used = strlen(label);
    text_copy(label + used, BALLOT_NAME_SIZE - used, ending);
}

void rotation_offer(const Rotation *rotation, const HostConfig *config, Match *match) {
    char labels[BALLOT_CHOICES][BALLOT_NAME_SIZE];
    const char *names[BALLOT_MAX_CHOICES] = {0};
    int32_t count = int_min(rotation->size - 1, BALLOT_CHOICES);
    for (int32_t i = 0; i < count; i++) {
        int32_t entry = (rotation->next + i) % rotation->size;
        label_entry(labels[i], &rotation->stages[entry], config->rotation_modes[entry]);
        names[i] = labels[i];
    }
    if (count > 0) names[count++] = BALLOT_SAME_AGAIN;
    match_set_ballot(match, names, count);
}

bool rotation_is_same_again(const Match *match) {
    return match_elected(match) == match_scoreboard(match)->status.ballot_size - 1;
}

const Stage *rotation_advance(Rotation *rotation, int32_t choice) {
    int32_t chosen = (rotation->next + int_max(choice, 0)) % rotation->size;
    rotation->next = (chosen + 1) % rotation->size;
    return &rotation->stages[chosen];
}

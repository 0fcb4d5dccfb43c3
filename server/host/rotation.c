#include "host/rotation.h"

#include <stdlib.h>
#include <string.h>

enum { BALLOT_CHOICES = 3 };
_Static_assert(BALLOT_CHOICES <= (int)BALLOT_MAX_CHOICES, "the ballot fits");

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

void rotation_offer(const Rotation *rotation, Match *match) {
    const char *names[BALLOT_CHOICES] = {0};
    int32_t count = rotation->size > 1 ? int_min(rotation->size, BALLOT_CHOICES) : 0;
    for (int32_t i = 0; i < count; i++)
        names[i] = rotation->stages[(rotation->next + i) % rotation->size].name;
    match_set_ballot(match, names, count);
}

const Stage *rotation_advance(Rotation *rotation, int32_t choice) {
    int32_t chosen = (rotation->next + int_max(choice, 0)) % rotation->size;
    rotation->next = (chosen + 1) % rotation->size;
    return &rotation->stages[chosen];
}

/* agones_list.h: the next change that brings the sidecar's list of players in line with ours.
 *
 * Names are added and removed one by one. Replacing the whole list would be simpler, but
 * Agones 1.55 to 1.60 refuse that in the default namespace, and all versions refuse a capacity over
 * the fleet's. */
#pragma once

#include <jansson.h>

typedef enum { LIST_IS_RIGHT, LIST_REMOVE, LIST_ADD } ListStep;

typedef struct {
    ListStep step;
    json_t *name; /* borrowed from one of the two arrays */
} ListChange;

/* Both are arrays of names. Removals come first, as they make room, and nothing is added to a list
 * that is full. */
ListChange agones_list_next(const json_t *held, size_t capacity, const json_t *wanted);

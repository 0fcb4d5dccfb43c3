#include "ops/agones/agones_list.h"

/* The first of `names` that `others` lacks, or NULL. */
static json_t *first_missing(const json_t *names, const json_t *others) {
    for (size_t i = 0; i < json_array_size(names); i++) {
        json_t *name = json_array_get(names, i);
        size_t at = 0;
        while (at < json_array_size(others) && !json_equal(json_array_get(others, at), name)) at++;
        if (at == json_array_size(others)) return name;
    }
    return NULL;
}

ListChange agones_list_next(const json_t *held, size_t capacity, const json_t *wanted) {
    json_t *name = first_missing(held, wanted);
    if (name) return (ListChange){LIST_REMOVE, name};
    name = json_array_size(held) < capacity ? first_missing(wanted, held) : NULL;
    return (ListChange){name ? LIST_ADD : LIST_IS_RIGHT, name};
}

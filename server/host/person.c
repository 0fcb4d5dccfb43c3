#include "host/person.h"

#include "base/text.h"

#include <string.h>

bool person_is_same(const Person *a, const Person *b) {
    return player_id_is_same(a->id, b->id) ||
           (a->has_token && b->has_token && memcmp(a->token, b->token, TOKEN_SIZE) == 0);
}

static bool is_repeat(const Departure *departure, const Person *person, const char *room) {
    return person_is_same(&departure->person, person) && strcmp(departure->room, room) == 0 &&
           strcmp(departure->person.name, person->name) == 0;
}

void departures_add(Departures *departures, const Person *person, const char *room) {
    Departure *all = departures->all;
    int32_t replaced = 0;
    while (replaced < departures->count && !is_repeat(&all[replaced], person, room)) replaced++;
    if (replaced == DEPARTURES_KEPT)
        replaced--;
    else if (replaced == departures->count)
        departures->count++;
    memmove(all + 1, all, (size_t)replaced * sizeof *all);
    all[0] = (Departure){.number = ++departures->last_number, .person = *person};
    text_copy(all[0].room, sizeof all[0].room, room);
}

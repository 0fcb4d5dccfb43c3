#include "ops/config/roles.h"

#include "base/text.h"
#include "base/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 128 };

static int32_t place_of(const Roles *roles, PlayerId id) {
    int32_t place = 0;
    while (place < roles->count && !player_id_is_same(roles->moderators[place].id, id)) place++;
    return place;
}

const Moderator *roles_find(const Roles *roles, PlayerId id) {
    int32_t place = place_of(roles, id);
    return place < roles->count ? &roles->moderators[place] : NULL;
}

bool roles_promote(Roles *roles, PlayerId id, const char *name, Error *error) {
    int32_t place = place_of(roles, id);
    if (place == ROLES_MAX_MODERATORS)
        return error_set(error, "there can be %d moderators at most", ROLES_MAX_MODERATORS);
    if (place == roles->count) roles->count++;
    Moderator *moderator = &roles->moderators[place];
    *moderator = (Moderator){.id = id};
    utf8_clean(moderator->name, sizeof moderator->name, name);
    return true;
}

bool roles_demote(Roles *roles, PlayerId id) {
    int32_t place = place_of(roles, id);
    if (place == roles->count) return false;
    roles->count--;
    memmove(roles->moderators + place, roles->moderators + place + 1,
            (size_t)(roles->count - place) * sizeof(Moderator));
    return true;
}

static bool read_line(void *context, const char *first, char *rest, Error *error) {
    Roles *roles = context;
    if (*first == '#') return true;
    const char *second = text_next_word(&rest);
    if (text_is_keyword(first, "locked")) {
        roles->is_locked = true;
        return !second || *second == '#' ||
               error_set(error, "\"locked\" stands alone: delete its line to unlock");
    }
    if (!text_is_keyword(first, "moderator"))
        return error_set(error, "expected \"moderator ID\" or \"locked\", not \"%.60s\"", first);
    PlayerId id;
    if (!second || !player_id_parse(&id, second))
        return error_set(
            error, "a moderator needs an id of %d hexadecimal digits, as `admin players` shows it",
            2 * PLAYER_ID_SIZE);
    return roles_promote(roles, id, rest, error);
}

const LineFormat ROLES_FORMAT = {"ringout-roles", 1, read_line};

char *roles_write(const Roles *roles) {
    char *text = malloc((size_t)(roles->count + 1) * LINE_SIZE);
    if (!text) return NULL;
    char *end =
        text + snprintf(text, LINE_SIZE, "%s %d\n%s# moderator ID NAME\n", ROLES_FORMAT.signature,
                        ROLES_FORMAT.version, roles->is_locked ? "locked\n" : "");
    for (int32_t i = 0; i < roles->count; i++) {
        const Moderator *moderator = &roles->moderators[i];
        end += snprintf(end, LINE_SIZE, "moderator %s%s%s\n", player_id_text(moderator->id).text,
                        *moderator->name ? " " : "", moderator->name);
    }
    return text;
}

#include "host/names.h"

#include "base/text.h"
#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

/* The numbers up to this are tried in turn. Higher ones come from a counter, so that a crowd with
 * one name does not cost a long search. */
enum { LOW_NUMBERS = 4 };

static bool is_taken(Names *names, const Scoreboard *board, const char *name) {
    uint64_t key = utf8_name_key(name);
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = &board->players[slot];
        if (!card->present || card->has_left) continue;
        if (strcmp(names->slots[slot].name, card->name) != 0) {
            text_copy(names->slots[slot].name, PLAYER_NAME_SIZE, card->name);
            names->slots[slot].key = utf8_name_key(card->name);
        }
        if (names->slots[slot].key == key) return true;
    }
    return false;
}

void names_choose(Names *names, const Scoreboard *board, const char *wanted,
                  char name[PLAYER_NAME_SIZE]) {
    if (*wanted == '\0') wanted = "Player";
    text_copy(name, PLAYER_NAME_SIZE, wanted);
    for (unsigned tries = 2; is_taken(names, board, name); tries++) {
        unsigned number = tries <= LOW_NUMBERS ? tries : LOW_NUMBERS + ++names->serial;
        char suffix[16];
        size_t suffix_size = (size_t)snprintf(suffix, sizeof suffix, " %u", number);
        utf8_clean(name, PLAYER_NAME_SIZE - suffix_size, wanted);
        memcpy(name + strlen(name), suffix, suffix_size + 1);
    }
}

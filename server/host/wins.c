#include "host/wins.h"

#include "base/text.h"

#include <string.h>

void wins_remember(PastWins *past, const PlayerCard *card) {
    if (card->wins == 0) return;
    text_copy(past->entries[past->next].name, PLAYER_NAME_SIZE, card->name);
    past->entries[past->next].wins = card->wins;
    past->next = (past->next + 1) % WINS_REMEMBERED;
}

int32_t wins_take_back(PastWins *past, const char *name) {
    int32_t wins = 0;
    for (int32_t i = 0; i < WINS_REMEMBERED; i++) {
        if (strcmp(past->entries[i].name, name) != 0) continue;
        wins += past->entries[i].wins;
        past->entries[i].wins = 0;
    }
    return wins;
}

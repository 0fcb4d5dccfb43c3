#include "game/ballot.h"

#include <stdio.h>

void ballot_open(Roster *roster, const char *const *names, int32_t count) {
    MatchStatus *status = &roster->board.status;
    status->ballot_size = int_clamp(count, 0, BALLOT_MAX_CHOICES);
    for (int32_t i = 0; i < BALLOT_MAX_CHOICES; i++) {
        char *choice = status->ballot[i];
        for (int32_t at = 0; at < BALLOT_NAME_SIZE; at++) choice[at] = '\0';
        if (i < status->ballot_size) snprintf(choice, BALLOT_NAME_SIZE, "%s", names[i]);
    }
    for (int32_t slot = 0; slot < roster->slot_end; slot++) ballot_vote(roster, slot, NO_VOTE);
}

void ballot_vote(Roster *roster, int32_t slot, int32_t choice) {
    PlayerCard *card = roster_card(roster, slot);
    if (card && choice >= NO_VOTE && choice < roster->board.status.ballot_size) card->vote = choice;
}

int32_t ballot_elected(const Roster *roster) {
    int32_t votes[BALLOT_MAX_CHOICES] = {0};
    for (int32_t slot = 0; slot < roster->slot_end; slot++) {
        const PlayerCard *card = &roster->board.players[slot];
        if (card->present && card->vote != NO_VOTE) votes[card->vote]++;
    }
    int32_t elected = 0;
    for (int32_t choice = 1; choice < BALLOT_MAX_CHOICES; choice++)
        if (votes[choice] > votes[elected]) elected = choice;
    return elected;
}

#include "view/hud/ranking.h"

#include "netcode/scene_facts.h"

static bool is_ranked(const Scene *scene, int32_t slot) {
    const PlayerCard *card = scene_card(scene, slot);
    return card && card->role != ROLE_SPECTATOR;
}

static bool comes_before(const PlayerCard *cards, int32_t a, int32_t b) {
    int32_t wait_a = int_max(cards[a].queue_place, 0), wait_b = int_max(cards[b].queue_place, 0);
    if (wait_a != wait_b) return wait_a < wait_b;
    if (cards[a].score != cards[b].score) return cards[a].score > cards[b].score;
    return a < b;
}

static void insert(Ranking *ranking, const PlayerCard *cards, int32_t slot) {
    int32_t at = ranking->count++;
    for (; at > 0 && comes_before(cards, slot, ranking->slots[at - 1]); at--)
        ranking->slots[at] = ranking->slots[at - 1];
    ranking->slots[at] = slot;
}

void ranking_update(Ranking *ranking, const Scene *scene) {
    const PlayerCard *cards = scene->board->players;
    const Ranking before = *ranking;
    *ranking = (Ranking){0};
    for (int32_t i = 0; i < before.count; i++)
        if (is_ranked(scene, before.slots[i])) insert(ranking, cards, before.slots[i]);
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++)
        if (before.places[slot] == 0 && is_ranked(scene, slot)) insert(ranking, cards, slot);

    for (int32_t i = 0; i < ranking->count; i++) {
        int32_t slot = ranking->slots[i], above = ranking->slots[int_max(i - 1, 0)];
        bool queued = cards[slot].queue_place > 0;
        bool tied = i > 0 && !queued && cards[slot].score == cards[above].score;
        ranking->places[slot] = tied ? ranking->places[above] : i + 1;
        ranking->queued += queued;
    }
}

/* standings.h: the top left corner: the leaders and one's own players, or a duel's queue. */
#pragma once

#include "view/hud/parts.h"

/* Up to STANDINGS_ALL players are all listed. Of more, the last few who stand in a round take the
 * leaders' rows, all but the first. */
enum {
    STANDINGS_LEADERS = 4,
    STANDINGS_ALL = 6,
    STANDINGS_ROWS = 1 + STANDINGS_LEADERS + MAX_SEATS
};

typedef struct {
    int32_t slot, score;
    float position; /* in rows from the top, on its way to the row's index */
    float flash;    /* 1 when the score has just risen, falling to 0 */
} StandingsRow;

/* Start with zeroes. */
typedef struct {
    int32_t count;
    StandingsRow rows[STANDINGS_ROWS];
} Standings;

void standings_update(Standings *standings, const Scene *scene, const Ranking *ranking,
                      float elapsed_s);
void standings_draw(const Standings *standings, const HudFrame *frame);

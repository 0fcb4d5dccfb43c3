/* match_rules.h: the settings that a match is played under. */
#pragma once

#include "game/scoreboard.h"

typedef struct {
    Mode mode;
    bool teams;           /* ignored by modes that have no teams */
    int32_t time_limit_s; /* of the match, or of each round; 0 takes the mode's own */
    int32_t score_limit;  /* points or rounds to win; 0 takes the mode's own */
    int32_t warmup_s, countdown_s, result_s;
    int32_t idle_s; /* without input before a person becomes a spectator; 0 is never */
} MatchRules;

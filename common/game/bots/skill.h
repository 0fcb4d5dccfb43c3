/* skill.h: the levels of bot, and how quick each is. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What a bot decides after tick T acts in tick T + BOT_LEAD_TICKS. Its input waits in the same
 * buffer as a person's, and is passed on to clients ahead of its tick in the same way. */
enum { BOT_LEAD_TICKS = 3 };

typedef enum { BOT_EASY, BOT_NORMAL, BOT_HARD, BOT_LEVEL_COUNT } BotLevel;

/* All that differs between the levels. */
typedef struct {
    int32_t decide_ms;   /* between fighting decisions, on average */
    int32_t reaction_ms; /* before it sees that a dash has begun */
    int32_t recovery_ms; /* before it steers again after being shoved off a floor */
    /* How often it takes a chance to dodge, to dash, and to jump over a foe to the safer side. */
    int32_t dodge_percent, dash_percent, flank_percent;
    int32_t counter_percent; /* how often it meets a dash with a later one, and does not get out of
                                its way */
    bool reads_jumps;  /* aims a dash at where a foe in the air will be, and dashes in the air */
    bool leads_target; /* aims a dash at where the foe will be */
} Skill;

extern const Skill BOT_SKILLS[BOT_LEVEL_COUNT];

const char *bot_level_name(BotLevel level);

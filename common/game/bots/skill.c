#include "game/bots/skill.h"

#include "game/names.h"

static const char *const LEVEL_NAMES[BOT_LEVEL_COUNT] = {
    [BOT_EASY] = "easy", [BOT_NORMAL] = "normal", [BOT_HARD] = "hard"};

const Skill BOT_SKILLS[BOT_LEVEL_COUNT] = {
    [BOT_EASY] = {.decide_ms = 450,
                  .reaction_ms = 200,
                  .recovery_ms = 300,
                  .dodge_percent = 20,
                  .dash_percent = 40,
                  .flank_percent = 10},
    [BOT_NORMAL] = {.decide_ms = 220,
                    .reaction_ms = 80,
                    .recovery_ms = 130,
                    .dodge_percent = 60,
                    .dash_percent = 70,
                    .flank_percent = 25,
                    .counter_percent = 25,
                    .reads_jumps = true},
    [BOT_HARD] = {.decide_ms = 70,
                  .reaction_ms = 50,
                  .dodge_percent = 95,
                  .dash_percent = 90,
                  .flank_percent = 50,
                  .counter_percent = 50,
                  .reads_jumps = true,
                  .leads_target = true},
};

const char *bot_level_name(BotLevel level) {
    return names_at(LEVEL_NAMES, BOT_LEVEL_COUNT, (int32_t)level);
}

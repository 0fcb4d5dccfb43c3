#include "host/config.h"

#include "base/text.h"
#include "base/utf8.h"

#include <string.h>

HostConfig host_default_config(void) {
    return (HostConfig){
        .name = "Ringout",
        .max_players = 16,
        .max_spectators = 8,
        .max_per_address = 16,
        .max_rooms_per_address = 3,
        .max_room_players = 16,
        .bot_level = BOT_NORMAL,
        .snapshot_rate = 30,
        .reconnect_grace_s = 30,
        .rules = match_default_rules(),
        .tuning = tuning_default(),
    };
}

void host_config_copy(HostConfig *copy, const HostConfig *config) {
    *copy = *config;
    copy->rotation = NULL;
    copy->max_players = int_clamp(config->max_players, 1, MATCH_MAX_PLAYERS);
    if (config->has_lobby) copy->rules.warmup_s = 0; /* the lobby has been the warm-up */
    utf8_clean(copy->name, sizeof copy->name, config->name);
    utf8_clean(copy->motd, sizeof copy->motd, config->motd);
    if (config->has_lobby) memset(copy->rotation_modes, 0, sizeof copy->rotation_modes);
    memset(copy->password, 0, sizeof copy->password);
    text_copy(copy->password, sizeof copy->password, config->password);
}

bool host_config_same_match(const HostConfig *a, const HostConfig *b) {
    for (int32_t i = 0; i < HOST_MAX_ROTATION; i++) {
        const EntryMode *p = &a->rotation_modes[i], *q = &b->rotation_modes[i];
        if (p->is_set != q->is_set || p->teams != q->teams || p->mode != q->mode) return false;
    }
    const MatchRules *x = &a->rules, *y = &b->rules;
    return x->mode == y->mode && x->teams == y->teams && x->time_limit_s == y->time_limit_s &&
           x->score_limit == y->score_limit && x->warmup_s == y->warmup_s &&
           x->countdown_s == y->countdown_s && x->result_s == y->result_s &&
           x->idle_s == y->idle_s && a->snapshot_rate == b->snapshot_rate &&
           memcmp(&a->tuning, &b->tuning, sizeof a->tuning) == 0;
}

#include "ops/admin/admin_players.h"

#include "base/text.h"
#include "base/utf8.h"
#include "ops/observe/status_json.h"
#include "ops/support/json_text.h"

#include <string.h>

static bool find_by_name(const Host *host, const char *name, HostPlayer *player) {
    char clean[2 * PLAYER_NAME_SIZE];
    utf8_clean(clean, sizeof clean, name);
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        if (host_player(host, slot, player) && utf8_same_name(player->card.name, clean))
            return true;
    }
    return false;
}

/* A number is always a slot, so that nobody can draw a kick onto another by a choice of name. */
bool job_find_person(AdminJob *job, HostPlayer *person) {
    const char *target = job->request->target;
    int64_t slot;
    bool found = text_to_int(target, 0, MATCH_SLOTS - 1, &slot)
                     ? host_player(job->host, (int32_t)slot, person)
                     : find_by_name(job->host, target, person);
    if (!found) {
        return error_set(
            &job->error, "no player has the slot or name \"%.60s\": see `players`%s", target,
            rooms_info(job->admin->ticker->rooms).rooms > 0 ? ", and `rooms` for a --room" : "");
    }
    return !person->card.is_bot ||
           error_set(&job->error, "\"%s\" is a bot: use `bots N`", person->card.name);
}

static bool put_person(AdminJob *job, const HostPlayer *person) {
    job_put(job, "slot", json_integer(person->slot));
    return job_put(job, "name", json_text(person->card.name));
}

static bool observe(AdminJob *job) {
    job->observation.info = host_info(job->host);
    job->observation.player_count = ticker_list_players(job->host, job->observation.players);
    return true;
}

bool admin_list_players(AdminJob *job) {
    if (!job_on_tick(job, observe)) return false;
    const ServerInfo *info = &job->observation.info;
    job_say(job, "players: %d of %d, bots: %d, spectators: %d", info->players, info->max_players,
            info->bots, info->spectators);
    return job_put(job, "players", players_json(&job->observation, true));
}

bool admin_kick(AdminJob *job) {
    HostPlayer person;
    if (!job_find_person(job, &person)) return false;
    char reason[BAN_REASON_SIZE];
    utf8_clean(reason, sizeof reason, job->request->reason);
    char sentence[SENTENCE_SIZE];
    snprintf(sentence, sizeof sentence, "You were kicked from this server%s%s",
             *reason ? ": " : ".", reason);
    host_kick(job->host, person.slot, GOODBYE_KICKED, sentence);
    job_say(job, "kicked \"%s\"", person.card.name);
    return put_person(job, &person);
}

bool admin_mute(AdminJob *job) {
    HostPlayer person;
    if (!job_find_person(job, &person)) return false;
    bool muted = job->request->command == ADMIN_MUTE;
    host_set_muted(job->host, person.slot, muted);
    job_say(job, "%s \"%s\"", muted ? "muted" : "unmuted", person.card.name);
    return put_person(job, &person);
}

bool admin_say(AdminJob *job) {
    const OptionList *words = &job->request->words;
    char joined[OPTION_VALUE_SIZE + 1] = "";
    for (int32_t i = 0; i < words->count; i++) {
        size_t used = strlen(joined);
        snprintf(joined + used, sizeof joined - used, "%s ", option_list_at(words, i));
    }
    char text[2 * CHAT_TEXT_SIZE];
    utf8_clean(text, sizeof text, joined);
    if (!*text) return error_set(&job->error, "the message needs a visible character");
    if (strlen(text) >= CHAT_TEXT_SIZE) {
        return error_set(&job->error, "the message is over %d bytes", CHAT_TEXT_SIZE - 1);
    }
    if (*job->request->room)
        host_say(job->host, text);
    else
        ticker_say(job->admin->ticker, text);
    job_say(job, "said: %s", text);
    return job_put(job, "text", json_text(text));
}

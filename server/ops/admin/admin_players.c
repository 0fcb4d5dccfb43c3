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

static bool find_by_id(AdminJob *job, PlayerId id, HostPlayer *player) {
    Host *hosts[1 + ROOMS_MAX];
    int32_t count = rooms_all(job->admin->ticker->rooms, hosts);
    for (int32_t i = 0; i < count; i++) {
        for (int32_t slot = 0, end = match_slot_end(host_match(hosts[i])); slot < end; slot++) {
            if (!host_player(hosts[i], slot, player) || !player_id_is_same(player->person.id, id))
                continue;
            job->host = hosts[i];
            return true;
        }
    }
    return false;
}

/* By id if that is set, and otherwise by name. Without --room it looks at every room, as the one
 * that was left may have closed. */
static bool find_departed(const AdminJob *job, PlayerId id, Person *person) {
    char name[2 * PLAYER_NAME_SIZE];
    utf8_clean(name, sizeof name, job->request->target);
    HostConfig config = host_config(job->host);
    const Departures *departures = host_departures(job->host);
    for (const Departure *left = departures->all; left < departures->all + departures->count;
         left++) {
        bool is_meant = player_id_is_set(id)
                            ? player_id_is_same(left->person.id, id)
                            : utf8_same_name(left->person.name, name) &&
                                  (!*config.code || strcmp(left->room, config.code) == 0);
        if (!is_meant) continue;
        *person = left->person;
        return true;
    }
    return false;
}

static bool find_absent(const AdminJob *job, PlayerId id, HostPlayer *player) {
    *player = (HostPlayer){.slot = NO_SLOT, .person.id = id};
    if (find_departed(job, id, &player->person)) return true;
    const KnownPlayer *known = known_players_find(&job->admin->ticker->known, id);
    if (known) text_copy(player->person.name, sizeof player->person.name, known->name);
    return player_id_is_set(id);
}

/* A number is always a slot and an id always an id, so that nobody can draw a kick onto another by
 * a choice of name. */
bool job_find_person(AdminJob *job, HostPlayer *player) {
    const char *target = job->request->target;
    int64_t slot;
    PlayerId id = {{0}};
    bool found;
    if (player_id_parse(&id, target))
        found = find_by_id(job, id, player) || find_absent(job, id, player);
    else if (text_to_int(target, 0, MATCH_SLOTS - 1, &slot))
        found = host_player(job->host, (int32_t)slot, player);
    else
        found = find_by_name(job->host, target, player) || find_absent(job, id, player);
    if (!found) {
        return error_set(
            &job->error, "no player has the slot, name or id \"%.60s\": see `players`%s", target,
            rooms_info(job->admin->ticker->rooms).rooms > 0 ? ", and `rooms` for a --room" : "");
    }
    return !player->card.is_bot ||
           error_set(&job->error, "\"%s\" is a bot: use `bots N`", player->card.name);
}

static bool report(AdminJob *job, const char *done, const HostPlayer *player) {
    const Person *person = &player->person;
    job_say(job, "%s \"%s\"%s", done, *person->name ? person->name : job->request->target,
            player->slot == NO_SLOT ? ", who is not here" : "");
    job_put(job, "slot", player->slot == NO_SLOT ? json_null() : json_integer(player->slot));
    job_put(job, "id", json_player_id(person->id));
    return job_put(job, "name", json_text(person->name));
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
    host_kick_person(job->host, &person.person, job->request->duration_s * SECOND, sentence,
                     os_now());
    return report(job, "kicked", &person);
}

bool admin_mute(AdminJob *job) {
    HostPlayer person;
    if (!job_find_person(job, &person)) return false;
    bool muted = job->request->command == ADMIN_MUTE;
    Micros now = os_now(), duration = job->request->duration_s * SECOND;
    host_mute_person(job->host, &person.person, muted && duration == 0 ? NEVER : now + duration,
                     now);
    return report(job, muted ? "muted" : "unmuted", &person);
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

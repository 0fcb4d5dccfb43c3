#include "ops/admin/admin_bans.h"

#include "base/utf8.h"
#include "ops/admin/admin_players.h"
#include "ops/support/json_text.h"
#include "ops/support/utc.h"

#include <string.h>

enum { WIDEST_USUAL_BITS = 8 };

static json_t *ban_json(const Ban *ban) {
    UtcText until = ban->until == BAN_FOREVER ? (UtcText){""} : utc_text(ban->until);
    return json_pack("{ss so so}", "address", ip_range_text(ban->range).text, "until",
                     json_text_or_null(until.text), "reason", json_text(ban->reason));
}

bool job_load_bans(AdminJob *job) {
    DataPath path = data_dir_file(job->admin->dir, DATA_BANS);
    return bans_load(&job->bans, path.text, os_unix_seconds(), &job->error);
}

static bool save_and_enforce(AdminJob *job) {
    DataPath path = data_dir_file(job->admin->dir, DATA_BANS);
    return bans_save(&job->bans, path.text, &job->error) && job_on_tick(job, job_enforce_bans);
}

bool job_enforce_bans(AdminJob *job) {
    Ticker *ticker = job->admin->ticker;
    BanList before = ticker->bans;
    ticker->bans = job->bans;
    job->bans = before;

    /* From a copy, because a kick also takes the other seats of its connection. */
    ticker_observe(ticker, &job->observation);
    json_t *kicked = json_array();
    int64_t now = os_unix_seconds();
    for (int32_t i = 0; i < job->observation.player_count; i++) {
        const HostPlayer *player = &job->observation.players[i];
        const Ban *ban =
            player->card.is_bot ? NULL : bans_find(&ticker->bans, player->address.ip, now);
        if (!ban) continue;
        char sentence[SENTENCE_SIZE];
        ban_sentence(ban, sentence);
        host_kick(ticker->host, player->slot, GOODBYE_BANNED, sentence);
        json_array_append_new(kicked, json_text(player->card.name));
    }
    return job_put(job, "kicked", kicked);
}

static bool take_address_of_person(AdminJob *job) {
    HostPlayer person;
    if (!job_find_person(job, &person)) return false;
    job->ban.range = ip_range_of_key(person.address.ip);
    return true;
}

/* The log's text gives addresses with their port. */
static bool parse_range(IpRange *range, const char *text, Error *error) {
    if (ip_range_parse(range, text, error)) return true;
    Endpoint endpoint;
    Error ignored;
    range->bits = 32;
    return endpoint_parse(&endpoint, text, DEFAULT_PORT, &ignored) &&
           ip_parse_v4(endpoint.host, &range->ip);
}

static bool settle_range(AdminJob *job) {
    const char *target = job->request->target;
    if (parse_range(&job->ban.range, target, &job->error)) return true;
    bool meant_an_address =
        strpbrk(target, ".:") && !target[strspn(target, "0123456789abcdef./:*-")];
    return !meant_an_address && job_on_tick(job, take_address_of_person);
}

static void warn_of_bystanders(AdminJob *job) {
    IpRange range = job->ban.range;
    IpRangeText text = ip_range_text(range);
    unsigned kicked = (unsigned)json_array_size(json_object_get(job->reply, "kicked"));
    if (kicked > 1) {
        job_warn(job,
                 "%u players share %s, and the ban hits them all. `unban %s` lifts it, and `kick` "
                 "removes only one",
                 kicked, text.text, text.text);
    }
    if (range.bits < WIDEST_USUAL_BITS) {
        job_warn(job, "%s is a large part of the internet. If that was a slip, `unban %s` lifts it",
                 text.text, text.text);
    } else if (ip_is_private(range.ip) || ip_is_loopback(range.ip)) {
        job_warn(job,
                 "%s is not a public address: if it is that of a proxy, such as Docker's, every "
                 "player comes from it",
                 text.text);
    }
}

bool admin_ban(AdminJob *job) {
    Ban *ban = &job->ban;
    int64_t duration_s = job->request->duration_s;
    ban->until = duration_s > 0 ? os_unix_seconds() + duration_s : BAN_FOREVER;
    utf8_clean(ban->reason, sizeof ban->reason, job->request->reason);
    if (!settle_range(job) || !job_load_bans(job) || !bans_put(&job->bans, ban, &job->error) ||
        !save_and_enforce(job)) {
        return false;
    }
    warn_of_bystanders(job);
    job_say(job, "banned %s %s%s", ip_range_text(ban->range).text,
            duration_s > 0 ? "until " : "for ever",
            duration_s > 0 ? utc_text(ban->until).text : "");
    return job_put(job, "ban", ban_json(ban));
}

bool admin_unban(AdminJob *job) {
    IpRange range;
    if (!parse_range(&range, job->request->target, &job->error) || !job_load_bans(job))
        return false;
    IpRangeText text = ip_range_text(range);
    bool removed = bans_remove(&job->bans, range);
    const Ban *other = bans_find(&job->bans, range.ip, os_unix_seconds());
    IpRangeText covering =
        other && other->range.bits < range.bits ? ip_range_text(other->range) : (IpRangeText){""};
    if (!removed && *covering.text) {
        return error_set(&job->error, "%s is banned as part of %s: unban that", text.text,
                         covering.text);
    }
    if (!removed) return error_set(&job->error, "%s is not banned: see `bans`", text.text);
    if (!save_and_enforce(job)) return false;
    if (*covering.text) job_warn(job, "%s is still banned as part of %s", text.text, covering.text);
    job_say(job, "unbanned %s", text.text);
    return job_put(job, "address", json_text(text.text));
}

bool admin_list_bans(AdminJob *job) {
    const BanList *bans = &job->admin->ticker->bans;
    json_t *list = json_array();
    int64_t now = os_unix_seconds();
    for (size_t i = 0; i < bans->count; i++) {
        if (bans->items[i].until > now) json_array_append_new(list, ban_json(&bans->items[i]));
    }
    job_say(job, "bans: %u", (unsigned)json_array_size(list));
    return job_put(job, "bans", list);
}

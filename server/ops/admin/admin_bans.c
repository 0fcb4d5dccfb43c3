#include "ops/admin/admin_bans.h"

#include "base/utf8.h"
#include "ops/admin/admin_players.h"
#include "ops/support/json_text.h"
#include "ops/support/utc.h"

#include <string.h>

enum { WIDEST_USUAL_V4_BITS = 8, WIDEST_USUAL_V6_BITS = 24 };

static json_t *ban_json(const Ban *ban) {
    UtcText until = ban->until == BAN_FOREVER ? (UtcText){""} : utc_text(ban->until);
    return json_pack("{ss so so so}", "address", ban_target_text(ban).text, "id",
                     json_player_id(ban->id), "until", json_text_or_null(until.text), "reason",
                     json_text(ban->reason));
}

static DataPath bans_path(const Admin *admin) {
    return data_dir_file(admin->dir, DATA_BANS);
}

/* A missing file may be on a disk that has gone away, so it lifts nothing by itself. */
static bool load_bans(AdminJob *job) {
    Admin *admin = job->admin;
    DataPath path = bans_path(admin);
    const BanList *in_force = &admin->ticker->bans;
    if (os_file_access(path.text) != OS_FILE_MISSING || in_force->count == 0)
        return bans_load(&job->bans, path.text, os_unix_seconds(), &job->error);
    job_warn(job, "%.300s is gone, so the bans in force stay as they are", path.text);
    return bans_copy(&job->bans, in_force, &job->error);
}

bool job_reload_bans(AdminJob *job) {
    const Admin *admin = job->admin;
    DataPath path = bans_path(admin);
    /* A server does without a file that it may not read, but not at the cost of bans in force. */
    if (admin->ticker->bans.count == 0)
        return data_dir_bans(admin->dir, &job->bans, admin->log, &job->error);
    bool was_deleted = os_file_access(path.text) == OS_FILE_MISSING && !os_is_link(path.text) &&
                       data_dir_is_in_place(admin->dir);
    if (!was_deleted) return load_bans(job);
    job_warn(job, "%.300s has been deleted, so all bans are lifted", path.text);
    return true;
}

bool admin_bans_file_has_changed(Admin *admin) {
    uint64_t before = admin->bans_stamp;
    admin->bans_stamp = *admin->dir->path ? os_file_stamp(bans_path(admin).text) : 0;
    return admin->bans_stamp != before;
}

bool admin_follow_bans_file(AdminJob *job) {
    return load_bans(job) && job_on_tick(job, job_enforce_bans);
}

/* Applies `edit` to the newest list in the file. Nothing is in force until that is saved. */
static bool edit_bans(AdminJob *job, AdminStep *edit) {
    DataPath path = bans_path(job->admin);
    intptr_t lock;
    if (!bans_lock(path.text, &lock, &job->error)) return false;
    bool saved = load_bans(job) && edit(job) && bans_save(&job->bans, path.text, &job->error);
    if (saved) admin_bans_file_has_changed(job->admin);
    bans_unlock(lock);
    return saved && job_on_tick_for_server(job, job_enforce_bans);
}

static void kick_the_banned(AdminJob *job, Host *host, json_t *kicked) {
    const Ticker *ticker = job->admin->ticker;
    /* From a copy, because a kick also takes the other seats of its connection. */
    job->observation.player_count = ticker_list_players(host, job->observation.players);
    int64_t now = os_unix_seconds();
    for (int32_t i = 0; i < job->observation.player_count; i++) {
        const HostPlayer *player = &job->observation.players[i];
        const Ban *ban =
            player->card.is_bot ? NULL : bans_find(&ticker->bans, player->address.ip, now);
        if (!ban) ban = bans_find_player(&ticker->bans, player->person.id, now);
        if (!ban) continue;
        char sentence[SENTENCE_SIZE];
        ban_sentence(ban, sentence);
        host_kick(host, player->slot, GOODBYE_BANNED, sentence);
        json_array_append_new(kicked, json_text(player->card.name));
    }
}

bool job_enforce_bans(AdminJob *job) {
    Ticker *ticker = job->admin->ticker;
    BanList before = ticker->bans;
    ticker->bans = job->bans;
    job->bans = before;

    Host *hosts[1 + ROOMS_MAX];
    int32_t count = rooms_all(ticker->rooms, hosts);
    json_t *kicked = json_array();
    for (int32_t i = 0; i < count; i++) kick_the_banned(job, hosts[i], kicked);
    return job_put(job, "kicked", kicked);
}

static bool take_address_of_person(AdminJob *job) {
    HostPlayer person;
    if (!job_find_person(job, &person)) return false;
    job->ban.range = ip_range_of_key(person.person.address.ip);
    job->ban.id = person.person.id;
    return true;
}

/* The log's text gives addresses with their port. */
static bool parse_range(IpRange *range, const char *text, Error *error) {
    if (ip_range_parse(range, text, error)) return true;
    Endpoint endpoint;
    Error ignored;
    return !strpbrk(text, "/#?") && endpoint_parse(&endpoint, text, DEFAULT_PORT, &ignored) &&
           ip_range_parse(range, endpoint.host, &ignored);
}

static bool settle_range(AdminJob *job) {
    const char *target = job->request->target;
    job->ban.is_id_only = player_id_parse(&job->ban.id, target);
    if (job->ban.is_id_only || parse_range(&job->ban.range, target, &job->error)) return true;
    bool meant_an_address =
        strpbrk(target, ".:") && !target[strspn(target, "0123456789abcdef./:*-[]")];
    return !meant_an_address && job_on_tick(job, take_address_of_person);
}

static void warn_of_bystanders(AdminJob *job) {
    IpRange range = job->ban.range;
    IpRangeText text = ip_range_text(range);
    unsigned kicked = (unsigned)json_array_size(json_object_get(job->reply, "kicked"));
    if (kicked > 1) {
        job_warn(job,
                 "%u players share %s, and the ban hits them all. `unban %s` lifts it, and `kick` "
                 "or `ban ID` "
                 "hits only one",
                 kicked, text.text, text.text);
    }
    if (range.bits < (range.ip.family == IP_V4 ? WIDEST_USUAL_V4_BITS : WIDEST_USUAL_V6_BITS)) {
        job_warn(job, "%s is a large part of the internet. If that was a slip, `unban %s` lifts it",
                 text.text, text.text);
    } else if (ip_is_private(range.ip) || ip_is_loopback(range.ip)) {
        job_warn(job,
                 "%s is not a public address: if it is that of a proxy, such as Docker's, every "
                 "player comes from it",
                 text.text);
    }
}

static bool add_ban(AdminJob *job) {
    return bans_put(&job->bans, &job->ban, &job->error);
}

bool admin_ban(AdminJob *job) {
    Ban *ban = &job->ban;
    int64_t duration_s = job->request->duration_s;
    ban->until = duration_s > 0 ? os_unix_seconds() + duration_s : BAN_FOREVER;
    utf8_clean(ban->reason, sizeof ban->reason, job->request->reason);
    if (!settle_range(job) || !edit_bans(job, add_ban)) return false;
    if (!ban->is_id_only) warn_of_bystanders(job);
    job_say(job, "banned %s %s%s", ban_target_text(ban).text,
            duration_s > 0 ? "until " : "for ever",
            duration_s > 0 ? utc_text(ban->until).text : "");
    return job_put(job, "ban", ban_json(ban));
}

static bool take_pending_ban(AdminJob *job) {
    Ticker *ticker = job->admin->ticker;
    job->ban = ticker->pending_bans[atomic_fetch_sub(&ticker->pending_ban_count, 1) - 1];
    return true;
}

/* A moderator's ban never replaces one of the operator's, which may last longer. */
static bool add_unless_banned(AdminJob *job) {
    const Ban *ban = &job->ban;
    int64_t now = os_unix_seconds();
    bool is_banned = player_id_is_set(ban->id) ? bans_find_player(&job->bans, ban->id, now)
                                               : bans_find(&job->bans, ban->range.ip, now);
    return is_banned || bans_add(&job->bans, ban, &job->error);
}

bool admin_save_moderators_ban(AdminJob *job) {
    return job_on_tick_for_server(job, take_pending_ban) && edit_bans(job, add_unless_banned);
}

static bool remove_ban_of_player(AdminJob *job) {
    return bans_remove_player(&job->bans, job->ban.id) ||
           error_set(&job->error, "%s is not banned: see `bans`", player_id_text(job->ban.id).text);
}

/* A moderator's ban comes with a kick, which must not outlast it. */
static bool lift_kicks(AdminJob *job) {
    Person person = {.id = job->ban.id, .address.ip = job->ban.range.ip, .known_since = NEVER};
    host_lift_kicks(job->host, &person, os_now());
    return true;
}

static bool remove_ban(AdminJob *job) {
    IpRange range = job->ban.range;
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
    if (*covering.text) job_warn(job, "%s is still banned as part of %s", text.text, covering.text);
    return true;
}

bool admin_unban(AdminJob *job) {
    Ban *ban = &job->ban;
    ban->is_id_only = player_id_parse(&ban->id, job->request->target);
    if ((!ban->is_id_only && !parse_range(&ban->range, job->request->target, &job->error)) ||
        !edit_bans(job, ban->is_id_only ? remove_ban_of_player : remove_ban) ||
        !job_on_tick_for_server(job, lift_kicks))
        return false;
    IpRangeText text = ban_target_text(ban);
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

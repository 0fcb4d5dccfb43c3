#include "ops/admin/admin_roles.h"

#include "base/text.h"
#include "base/utf8.h"
#include "ops/admin/admin_players.h"
#include "ops/support/json_text.h"

#include <stdlib.h>

bool job_load_roles(AdminJob *job) {
    const Admin *admin = job->admin;
    DataPath path = data_dir_file(admin->dir, DATA_ROLES);
    if (*admin->dir->path && os_path_exists(path.text))
        return line_file_load(&ROLES_FORMAT, &job->roles, path.text, &job->error);
    job->roles = admin->ticker->roles;
    return true;
}

/* Tells every room of each moderator in `some` who is not one in `others`. */
static void tell_rooms(Rooms *rooms, const Roles *some, const Roles *others, bool is_moderator) {
    Host *hosts[1 + ROOMS_MAX];
    int32_t count = rooms_all(rooms, hosts);
    for (const Moderator *one = some->moderators; one < some->moderators + some->count; one++) {
        if (roles_find(others, one->id)) continue;
        for (int32_t i = 0; i < count; i++) host_set_moderator(hosts[i], one->id, is_moderator);
    }
}

bool job_enforce_roles(AdminJob *job) {
    Ticker *ticker = job->admin->ticker;
    tell_rooms(ticker->rooms, &ticker->roles, &job->roles, false);
    tell_rooms(ticker->rooms, &job->roles, &ticker->roles, true);
    ticker->roles = job->roles;
    return true;
}

/* Nothing is in force until it is on the disk. */
static bool save_roles(AdminJob *job) {
    DataPath path = data_dir_file(job->admin->dir, DATA_ROLES);
    return line_file_save(roles_write(&job->roles), path.text, &job->error) &&
           job_on_tick_for_server(job, job_enforce_roles);
}

/* Anybody can take the name of one who has left, so a role is not given by that. */
static bool find_holder_of_key(AdminJob *job) {
    HostPlayer player;
    PlayerId id;
    if (!job_find_person(job, &player)) return false;
    job->person = player.person;
    if (!player_id_is_set(player.person.id))
        return error_set(&job->error, "\"%s\" has no key, which needs Ringout 1.1 or later",
                         player.person.name);
    if (player.slot != NO_SLOT || player_id_parse(&id, job->request->target)) return true;
    return error_set(&job->error,
                     "\"%s\" is not in that room. The last to leave under that name has the id %s",
                     player.person.name, player_id_text(player.person.id).text);
}

static bool report(AdminJob *job, const char *state) {
    const Person *person = &job->person;
    job_say(job, "\"%s\" (%s) is %s a moderator", person->name, player_id_text(person->id).text,
            state);
    job_put(job, "id", json_player_id(person->id));
    return job_put(job, "name", json_text(person->name));
}

bool admin_promote(AdminJob *job) {
    if (!job_on_tick(job, find_holder_of_key) || !job_load_roles(job) ||
        !roles_promote(&job->roles, job->person.id, job->person.name, &job->error) ||
        !save_roles(job))
        return false;
    if (!*job->person.name) job_warn(job, "nobody with that id has played here");
    return report(job, "now");
}

/* A moderator who is away can go by the name that `roles` shows, if only one has it. */
static bool find_listed(AdminJob *job) {
    char name[2 * PLAYER_NAME_SIZE];
    utf8_clean(name, sizeof name, job->request->target);
    int32_t matches = 0;
    for (int32_t i = 0; i < job->roles.count; i++) {
        const Moderator *moderator = &job->roles.moderators[i];
        if (!*name || !utf8_same_name(moderator->name, name)) continue;
        matches++;
        job->person.id = moderator->id;
        text_copy(job->person.name, sizeof job->person.name, moderator->name);
    }
    return matches == 1;
}

bool admin_demote(AdminJob *job) {
    if (!job_load_roles(job) || (!job_on_tick(job, find_holder_of_key) && !find_listed(job)))
        return false;
    if (!roles_demote(&job->roles, job->person.id))
        return error_set(&job->error, "\"%.60s\" is no moderator: see `roles`",
                         job->request->target);
    return save_roles(job) && report(job, "no longer");
}

typedef struct {
    Ticker *ticker;
    KnownPlayers known;
} KnownCopy;

static void copy_known(void *context) {
    KnownCopy *copy = context;
    copy->known = copy->ticker->known;
    atomic_store(&copy->ticker->has_unsaved_players, false);
}

static bool write_known(const Admin *admin, const KnownPlayers *known, Error *error) {
    DataPath path = data_dir_file(admin->dir, DATA_KNOWN_PLAYERS);
    return line_file_save(known_players_write(known), path.text, error);
}

bool admin_save_known_players(AdminJob *job) {
    const Admin *admin = job->admin;
    if (!atomic_load(&admin->ticker->has_unsaved_players)) return true;
    KnownCopy *copy = malloc(sizeof *copy);
    if (!copy) return error_set(&job->error, "out of memory");
    copy->ticker = admin->ticker;
    /* A server that is stopping saves them at its exit. */
    bool failed = tick_calls_run(admin->calls, copy_known, copy, NEVER) &&
                  !write_known(admin, &copy->known, &job->error);
    if (failed) atomic_store(&admin->ticker->has_unsaved_players, true);
    free(copy);
    return !failed;
}

void admin_save_known_players_at_exit(const Admin *admin) {
    Error error;
    if (admin->ticker && admin->dir->writable && atomic_load(&admin->ticker->has_unsaved_players) &&
        !write_known(admin, &admin->ticker->known, &error))
        log_event(admin->log, LOG_WARNING, "players_unsaved", NULL, "%s", error.text);
}

static bool put_state(AdminJob *job) {
    const Ticker *ticker = job->admin->ticker;
    job_say(job, "%s; moderators: %d, known players: %d",
            ticker->roles.is_locked ? "locked" : "unlocked", (int)ticker->roles.count,
            (int)ticker->known.count);
    job_put(job, "known", json_integer(ticker->known.count));
    return job_put(job, "locked", json_boolean(ticker->roles.is_locked));
}

/* The known players are saved first, so that a crash cannot leave a lock without them. */
bool admin_lock(AdminJob *job) {
    bool locks = job->request->command == ADMIN_LOCK;
    if (!job_load_roles(job) || (locks && !admin_save_known_players(job))) return false;
    job->roles.is_locked = locks;
    return save_roles(job) && job_on_tick(job, put_state);
}

bool admin_list_roles(AdminJob *job) {
    const Roles *roles = &job->admin->ticker->roles;
    json_t *list = json_array();
    for (const Moderator *one = roles->moderators; one < roles->moderators + roles->count; one++)
        json_array_append_new(list, json_pack("{so so}", "id", json_player_id(one->id), "name",
                                              json_text(one->name)));
    job_put(job, "moderators", list);
    return job_on_tick(job, put_state);
}

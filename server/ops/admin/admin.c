#include "ops/admin/admin.h"

#include "ops/admin/admin_bans.h"
#include "ops/admin/admin_match.h"
#include "ops/admin/admin_players.h"
#include "ops/admin/admin_roles.h"
#include "ops/admin/admin_rooms.h"
#include "ops/admin/admin_settings.h"
#include "ops/support/json_text.h"

#include <stdlib.h>

static bool list_commands(AdminJob *job) {
    AdminCommand only = ADMIN_COMMAND_COUNT;
    const char *name = job->request->target;
    if (*name && !admin_command_find(name, &only, &job->error)) return false;
    json_t *list = json_array();
    for (int i = 0; i < ADMIN_COMMAND_COUNT; i++) {
        if (*name && i != (int)only) continue;
        char usage[128];
        admin_command_usage((AdminCommand)i, usage, sizeof usage);
        json_array_append_new(
            list, json_pack("{ss ss}", "usage", usage, "summary", ADMIN_TABLES[i].summary));
    }
    job_say(job, "commands: %u", (unsigned)json_array_size(list));
    return job_put(job, "commands", list);
}

static bool ask_to_stop(AdminJob *job) {
    job->admin->wants_stop = true;
    return job_say(job, "the server is stopping");
}

static const struct {
    AdminStep *run;
    bool on_tick; /* else it reads or writes files, or has much to format */
    bool changes_nothing;
} COMMANDS[ADMIN_COMMAND_COUNT] = {
    [ADMIN_PLAYERS] = {admin_list_players, .changes_nothing = true},
    [ADMIN_ROOMS] = {admin_list_rooms, .on_tick = true, .changes_nothing = true},
    [ADMIN_KICK] = {admin_kick, .on_tick = true},
    [ADMIN_BAN] = {admin_ban, .on_tick = false},
    [ADMIN_UNBAN] = {admin_unban, .on_tick = false},
    [ADMIN_BANS] = {admin_list_bans, .changes_nothing = true},
    [ADMIN_MUTE] = {admin_mute, .on_tick = true},
    [ADMIN_UNMUTE] = {admin_mute, .on_tick = true},
    [ADMIN_PROMOTE] = {admin_promote, .on_tick = false},
    [ADMIN_DEMOTE] = {admin_demote, .on_tick = false},
    [ADMIN_LOCK] = {admin_lock, .on_tick = false},
    [ADMIN_UNLOCK] = {admin_lock, .on_tick = false},
    [ADMIN_ROLES] = {admin_list_roles, .changes_nothing = true},
    [ADMIN_SAY] = {admin_say, .on_tick = true},
    [ADMIN_MAP] = {admin_map, .on_tick = false},
    [ADMIN_MODE] = {admin_mode, .on_tick = true},
    [ADMIN_BOTS] = {admin_bots, .on_tick = true},
    [ADMIN_PAUSE] = {admin_pause, .on_tick = true},
    [ADMIN_RESUME] = {admin_pause, .on_tick = true},
    [ADMIN_RELOAD] = {admin_reload_settings, .on_tick = false},
    [ADMIN_SETTINGS] = {admin_list_settings, .changes_nothing = true},
    [ADMIN_STOP] = {ask_to_stop, .on_tick = false},
    [ADMIN_HELP] = {list_commands, .changes_nothing = true},
};

json_t *admin_failure(const char *cause) {
    return json_pack("{sb so}", "ok", false, "error", json_text(cause));
}

static void log_outcome(Log *log, const AdminRequest *request, const json_t *reply) {
    const char *name = admin_command_name(request->command);
    bool ok = json_is_true(json_object_get(reply, "ok"));
    log_event(log, ok ? LOG_INFO : LOG_WARNING, "admin",
              json_pack("{ss sb so}", "command", name, "ok", ok, "room",
                        json_text_or_null(request->room)),
              "%s%s%s: %s", name, *request->room ? " in " : "", request->room,
              json_text_at(reply, ok ? "message" : "error"));
    const json_t *warnings = json_object_get(reply, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        log_event(log, LOG_WARNING, "admin_warning", json_pack("{ss}", "command", name), "%s: %s",
                  name, json_string_value(json_array_get(warnings, i)));
    }
}

/* Returns the reply. */
static json_t *run_job(Admin *admin, const AdminRequest *request, AdminStep *run, bool on_tick) {
    AdminJob *job = calloc(1, sizeof *job);
    if (!job) return admin_failure("out of memory");
    job->admin = admin;
    job->request = request;
    job->reply = json_pack("{sb ss s[]}", "ok", true, "message", "", "warnings");

    bool done = on_tick ? job_on_tick(job, run) : run(job);
    json_t *reply = done ? json_incref(job->reply) : admin_failure(job->error.text);

    json_decref(job->reply);
    bans_free(&job->bans);
    stage_free(&job->stage);
    settings_destroy(job->settings);
    free(job);
    return reply;
}

void admin_follow_bans(Admin *admin) {
    if (!admin_bans_file_has_changed(admin)) return;
    json_t *reply = run_job(admin, NULL, admin_follow_bans_file, false);
    const char *trouble =
        json_is_true(json_object_get(reply, "ok"))
            ? json_string_value(json_array_get(json_object_get(reply, "warnings"), 0))
            : json_text_at(reply, "error");
    if (trouble) {
        log_event(admin->log, LOG_WARNING, "bans_kept", NULL, "the bans have not changed: %s",
                  trouble);
    } else {
        log_event(admin->log, LOG_INFO, "bans_changed", NULL,
                  "the bans file has changed, and is in force");
    }
    json_decref(reply);
}

/* Returns whether the step worked. If not, it logs the cause as `event`, unless that is NULL. */
static bool run_chore(Admin *admin, AdminStep *step, const char *event, const char *cost) {
    json_t *reply = run_job(admin, NULL, step, false);
    bool ok = json_is_true(json_object_get(reply, "ok"));
    if (!ok && event)
        log_event(admin->log, LOG_WARNING, event, NULL, "%s: %s", cost,
                  json_text_at(reply, "error"));
    json_decref(reply);
    return ok;
}

void admin_save_pending(Admin *admin) {
    for (int left = atomic_load(&admin->ticker->pending_ban_count); left > 0; left--)
        run_chore(admin, admin_save_moderators_ban, "ban_failed",
                  "a moderator's ban holds only as a kick");
    if (!admin->dir->writable || !atomic_load(&admin->ticker->has_unsaved_players)) return;
    admin->cannot_save_players = !run_chore(admin, admin_save_known_players,
                                            admin->cannot_save_players ? NULL : "players_unsaved",
                                            "a restart will forget the newest players");
}

static void count_stop(void *ticker) {
    ((Ticker *)ticker)->stops++;
}

void admin_after_reply(Admin *admin) {
    if (admin->wants_stop) tick_calls_run(admin->calls, count_stop, admin->ticker, NEVER);
    admin->wants_stop = false;
}

static json_t *carry_out(Admin *admin, const AdminRequest *request) {
    AdminCommand command = request->command;
    if (command == ADMIN_BANS) admin_follow_bans(admin);
    json_t *reply = run_job(admin, request, COMMANDS[command].run, COMMANDS[command].on_tick);
    if (!COMMANDS[command].changes_nothing) log_outcome(admin->log, request, reply);
    return reply;
}

static bool read_request(const json_t *message, AdminRequest *request, Error *error) {
    json_int_t version = json_integer_value(json_object_get(message, "version"));
    if (version > ADMIN_PROTOCOL_VERSION) {
        return error_set(error, "the running server is older than this program: restart it");
    }
    const json_t *list = json_object_get(message, "words");
    size_t count = json_array_size(list);
    bool is_whole = version > 0 && count <= ADMIN_MAX_WORDS;
    char *words[ADMIN_MAX_WORDS];
    for (size_t i = 0; is_whole && i < count; i++) {
        words[i] = (char *)json_string_value(json_array_get(list, i));
        is_whole = words[i] != NULL;
    }
    if (!is_whole) return error_set(error, "expected {\"version\": 1, \"words\": [COMMAND, ...]}");
    return admin_request_read(request, (int)count, words, error);
}

/* Takes the message. */
static json_t *answer_message(Admin *admin, json_t *message) {
    AdminRequest request = {0};
    Error error;
    bool read = read_request(message, &request, &error);
    json_decref(message);
    return read ? carry_out(admin, &request) : admin_failure(error.text);
}

json_t *admin_answer(Admin *admin, const char *line, size_t size) {
    return answer_message(admin, json_loadb(line, size, 0, NULL));
}

json_t *admin_answer_words(Admin *admin, json_t *words) {
    json_t *message = json_pack("{si sO}", "version", ADMIN_PROTOCOL_VERSION, "words", words);
    return answer_message(admin, message);
}

void admin_reload(Admin *admin) {
    json_decref(carry_out(admin, &(AdminRequest){.command = ADMIN_RELOAD}));
}

void admin_close(Admin *admin) {
    settings_destroy(admin->reloaded);
    admin->reloaded = NULL;
}

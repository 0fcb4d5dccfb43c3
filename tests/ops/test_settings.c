#include "game/modes/modes.h"
#include "maps/builtin.h"
#include "ops/config/settings.h"
#include "support/check.h"

#define FIXTURES TESTS_DIR "/ops/fixtures"

static ServerSettings *settings;
static Error error;

static int release(void **state) {
    (void)state;
    settings_destroy(settings);
    settings = NULL;
    return 0;
}

static SettingsResult load(const char *variable, const char *const *words) {
    release(NULL);
    settings = settings_create();
    require(settings);
    int count = 0;
    while (words[count]) count++;
    const char *environment[] = {variable, NULL};
    Invocation call = {count, (char *const *)words, (char *const *)environment};
    return settings_load(settings, &call, &error);
}

#define LOAD(variable, ...) load(variable, (const char *[]){"server", __VA_ARGS__, NULL})

TEST(the_defaults_are_those_promised) {
    assert_int_equal(LOAD(NULL, NULL), SETTINGS_LOADED);
    assert_int_equal(settings->address.port, 7420);
    assert_true(ip_equal(settings->address.ip, IP_ANY_BOTH));
    assert_int_equal(settings->http_address.port, 0);
    assert_int_equal(settings->host.max_players, 16);
    assert_int_equal(settings->host.max_per_address, 16);
    assert_int_equal(settings->host.snapshot_rate, 30);
    assert_int_equal(settings->host.bots, 0);
    int32_t marked = 0;
    for (size_t i = 0; i < builtin_map_count(); i++)
        marked += builtin_map_at(i)->in_default_rotation;
    assert_int_equal(settings->host.rotation_size, marked);
}

TEST(a_config_file_of_version_1_still_reads) {
    assert_int_equal(LOAD("RINGOUT_CONFIG=" FIXTURES "/server-1.conf", NULL), SETTINGS_LOADED);
    const HostConfig *host = &settings->host;
    const int64_t PAIRS[][2] = {
        {settings->address.port, 7500},
        {ip_equal(settings->address.ip, IP_LOOPBACK), true},
        {host->snapshot_rate, 20},
        {host->max_players, 12},
        {host->max_spectators, 3},
        {host->max_per_address, 2},
        {host->bots, 5},
        {host->bot_level, BOT_HARD},
        {host->reconnect_grace_s, 45},
        {host->rules.idle_s, 120},
        {host->rotation_size, 3},
        {host->rules.mode, MODE_HILL},
        {host->rules.teams, true},
        {host->rules.time_limit_s, 5400},
        {host->rules.score_limit, 50},
        {host->rules.warmup_s, 7},
        {host->rules.countdown_s, 1},
        {host->rules.result_s, 4},
        {settings->seed, INT64_C(9007199254740993)},
        {settings->record, true},
        {settings->record_limit, 500 << 20},
        {settings->http_address.port, 9420},
        {settings->log_format, LOG_JSON},
        {settings->drain_s, 300},
        {settings->agones_wait_s, 0},
    };
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
        assert_int_equal(PAIRS[i][0], PAIRS[i][1]);
    }
    Tuning classic = tuning_classic();
    assert_memory_equal(&host->tuning, &classic, sizeof classic);
    assert_string_equal(host->name, "Friday's arena #1");
    assert_string_equal(host->password, "open \"sesame\"");
    assert_string_equal(settings->data_dir, FIXTURES "/state");
    assert_string_equal(settings->identity_file, "/run/secrets/identity");
}

TEST(choices_are_in_the_order_of_the_games_own_names) {
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        LOAD(NULL, "--mode", mode_name((Mode)mode));
        assert_int_equal(settings->host.rules.mode, mode);
    }
    for (int level = 0; level < BOT_LEVEL_COUNT; level++) {
        LOAD(NULL, "--bot-level", bot_level_name((BotLevel)level));
        assert_int_equal(settings->host.bot_level, level);
    }
}

TEST(a_value_that_cannot_work_is_refused_with_its_source) {
    static const char *const CASES[][2] = {
        {"RINGOUT_BIND=::g", "RINGOUT_BIND: \"::g\" is not an IP address"},
        {"RINGOUT_BIND=[::1]:7420", "is not an IP address"},
        {"RINGOUT_HTTP=::1:9420", "or [::1]:9420"},
        {"RINGOUT_HTTP=9420", "RINGOUT_HTTP: \"9420\" is not ADDRESS:PORT"},
        {"RINGOUT_HTTP=127.0.0.1:0", "not ADDRESS:PORT"},
        {"RINGOUT_NAME=\xE2\x80\x8B", "visible character"},
        {"AGONES_SDK_HTTP_PORT=x", "AGONES_SDK_HTTP_PORT: \"x\" is not a port"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_int_equal(LOAD(CASES[i][0], NULL), SETTINGS_WRONG);
        assert_contains(error.text, CASES[i][1]);
    }
}

TEST(http_is_off_however_yaml_spells_that) {
    assert_int_equal(LOAD("RINGOUT_HTTP=False", "--http=no"), SETTINGS_LOADED);
    assert_int_equal(LOAD("RINGOUT_HTTP=False", NULL), SETTINGS_LOADED);
    assert_int_equal(settings->http_address.port, 0);
}

TEST(the_whole_rotation_is_checked) {
    assert_int_equal(LOAD(NULL, "--map", "RING,ice", "--map", "rnig"), SETTINGS_FILE_FAILED);
    assert_contains(error.text, "rnig");
}

TEST(the_password_from_the_stronger_source_counts) {
    assert_int_equal(LOAD("RINGOUT_PASSWORD_FILE=missing", "--password=a"), SETTINGS_LOADED);
    assert_string_equal(settings->host.password, "a");
    assert_int_equal(LOAD("RINGOUT_PASSWORD=a", "--password-file=missing"), SETTINGS_FILE_FAILED);
    assert_int_equal(LOAD(NULL, "--password=a", "--password-file=missing"), SETTINGS_WRONG);
}

static void assert_needs_restart(const ServerSettings *running, const char *expected) {
    json_t *names = settings_keep_fixed(settings, running);
    char *text = json_dumps(names, JSON_COMPACT);
    assert_string_equal(text, expected);
    free(text);
    json_decref(names);
}

TEST(a_reload_keeps_what_only_a_restart_can_change) {
    LOAD(NULL, "--data-dir=a");
    ServerSettings *running = settings;
    settings = NULL;
    LOAD(NULL, "--data-dir=a", "--port=1", "--max-players=200", "--bots=2");
    assert_needs_restart(running, "[\"port\",\"max-players\"]");
    assert_int_equal(settings->host.max_players, 16);
    assert_int_equal(settings->host.bots, 2);
    LOAD(NULL, "--data-dir=a", "--max-players=4");
    assert_needs_restart(running, "[]");
    assert_int_equal(settings->host.max_players, 4);
    settings_destroy(running);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_those_promised),
        cmocka_unit_test(a_config_file_of_version_1_still_reads),
        cmocka_unit_test(choices_are_in_the_order_of_the_games_own_names),
        cmocka_unit_test(a_value_that_cannot_work_is_refused_with_its_source),
        cmocka_unit_test(http_is_off_however_yaml_spells_that),
        cmocka_unit_test(the_whole_rotation_is_checked),
        cmocka_unit_test(the_password_from_the_stronger_source_counts),
        cmocka_unit_test(a_reload_keeps_what_only_a_restart_can_change),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}

#include "base/options/option_value.h"
#include "base/options/options.h"
#include "support/check.h"

typedef struct {
    char server[32], name[24], token[24];
    int32_t max_players, wait_s, level;
    int64_t limit;
    double loss;
    bool json, verbose;
    OptionList maps;
} Flags;

static const char *const LEVELS[] = {"easy", "normal", "hard", NULL};

#define FIELD(member) OPTION_FIELD(Flags, member)
static const Option ROWS[] = {
    {"server", OPTION_TEXT, FIELD(server), .value_name = "HOST", .positional = true},
    {"name", OPTION_TEXT, FIELD(name), .help = "A name."},
    {"token", OPTION_TEXT, FIELD(token), .secret = true},
    {"max-players", OPTION_INT, FIELD(max_players), .min = 1, .max = 256, .help = "Seats."},
    {"wait", OPTION_SECONDS, FIELD(wait_s), .max = 604800},
    {"level", OPTION_CHOICE, FIELD(level), .choices = LEVELS},
    {"limit", OPTION_BYTES, FIELD(limit), .max = INT64_MAX},
    {"loss", OPTION_NUMBER, FIELD(loss), .max = 100},
    {"json", OPTION_BOOL, FIELD(json)},
    {"verbose", OPTION_BOOL, FIELD(verbose), .flag_only = true},
    {"map", OPTION_LIST, FIELD(maps)},
};
static const OptionTable TABLE = {"demo", "Shows.", OPTION_ROWS(ROWS), .env_prefix = "DEMO_"};

static Flags flags;
static Options options;
static Error error;

static int reset(void **state) {
    (void)state;
    flags = (Flags){.max_players = 16};
    option_list_add(&flags.maps, "initial");
    options = (Options){.table = &TABLE, .values = &flags};
    return 0;
}

static OptionsResult read_words(const char *const *words) {
    int count = 0;
    while (words[count]) count++;
    return options_read_flags(&options, count, (char *const *)words, &error);
}

#define FLAGS(...) read_words((const char *[]){"demo", __VA_ARGS__, NULL})
#define ENVIRONMENT(...)                                                                           \
    options_read_environment(&options, (char *const *)(const char *[]){__VA_ARGS__, NULL}, &error)

static bool config(const char *text) {
    char copy[4096];
    snprintf(copy, sizeof copy, "%s", text);
    return options_read_config(&options, copy, "demo.conf", &error);
}

static const char *printed(void (*print)(const Options *options, FILE *out)) {
    static char text[4096];
    FILE *file = tmpfile();
    require(file);
    print(&options, file);
    rewind(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

TEST(flags_take_both_spellings_and_every_kind) {
    assert_int_equal(FLAGS("--max-players", "4", "here", "--name=a=b", "--json", "--wait", "1h30m",
                           "--level", "HARD", "--limit=2GiB", "--loss", "2.5"),
                     OPTIONS_READ);
    assert_int_equal(flags.max_players, 4);
    assert_string_equal(flags.server, "here");
    assert_string_equal(flags.name, "a=b");
    assert_true(flags.json);
    assert_int_equal(flags.wait_s, 5400);
    assert_int_equal(flags.level, 2);
    assert_int_equal(flags.limit, INT64_C(2) << 30);
    assert_between(flags.loss, 2.5, 2.5);
    assert_int_equal(FLAGS("--no-json"), OPTIONS_READ);
    assert_false(flags.json);
}

TEST(two_dashes_end_the_flags) {
    assert_int_equal(FLAGS("--", "--help"), OPTIONS_READ);
    assert_string_equal(flags.server, "--help");
}

TEST(a_wrong_flag_is_refused_with_its_cause) {
    static const char *const CASES[][3] = {
        {"--max-player", "4", "unknown option --max-player; did you mean --max-players?"},
        {"-json", NULL, "did you mean --json?"},
        {"--hepl", NULL, "did you mean --help?"},
        {"--max-players", "0", "--max-players: \"0\" is not a whole number from 1 to 256"},
        {"--max-players", "4x", "not a whole number"},
        {"--max-players", NULL, "--max-players needs a value"},
        {"--name", "--json", "--name needs a value"},
        {"--name", "far too long to fit into the member", "longer than 23 bytes"},
        {"--level", "hrad", "did you mean hard?"},
        {"--wait", "1h30", "is not a time"},
        {"--wait", "2w", "from 0 to 1w"},
        {"--wait", "-5", "is not a time"},
        {"--limit", "99999999999T", "is not a size"},
        {"--loss", "nan", "is not a number"},
        {"--json=maybe", NULL, "not yes or no"},
        {"--no-name", NULL, "unknown option"},
        {"one", "two", "unexpected argument \"two\""},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        reset(NULL);
        assert_int_equal(FLAGS(CASES[i][0], CASES[i][1]), OPTIONS_WRONG);
        assert_contains(error.text, CASES[i][2]);
    }
}

TEST(help_wins_and_shows_the_defaults) {
    assert_int_equal(FLAGS("--max-players", "3", "--bogus", "--help"), OPTIONS_WANT_HELP);
    assert_contains(printed(options_print_help), "Usage: demo [OPTION]... [HOST]");
    assert_contains(printed(options_print_help), "Seats. (1 to 256; default: 16)");
    assert_int_equal(FLAGS("--version"), OPTIONS_WANT_VERSION);
}

TEST(a_flag_beats_a_variable_and_that_the_file) {
    assert_int_equal(FLAGS("--max-players=1", "--map", "a,b", "--map=c"), OPTIONS_READ);
    assert_true(ENVIRONMENT("DEMO_MAX_PLAYERS=2", "DEMO_WAIT=2", "DEMO_MAP=d", "DEMO_NAME="));
    assert_true(config("max-players = 3\nwait = 3\nname = three\nmap = e"));
    assert_int_equal(flags.max_players, 1);
    assert_int_equal(flags.wait_s, 2);
    assert_string_equal(flags.name, "three");
    assert_int_equal(flags.maps.count, 3);
    assert_string_equal(option_list_at(&flags.maps, 2), "c");

    assert_false(config("max-players = none"));
    assert_int_equal(flags.max_players, 1);
}

TEST(variables_that_orchestrators_inject_are_skipped) {
    assert_true(ENVIRONMENT("DEMO_SERVICE_HOST=10.0.0.1", "DEMO_SERVICE_PORT=7420",
                            "DEMO_SERVICE_PORT_GAME=7420", "DEMO_PORT=udp://10.0.0.1:7420",
                            "DEMO_PORT_7420_UDP_ADDR=10.0.0.1", "DEMO_WEB_PORT=tcp://10.0.0.1:80",
                            "DEMO_WEB_SERVICE_HOST=10.0.0.2", "DEMO_NAME=/web/demo",
                            "DEMO_1_NAME=/web/demo_1", "DEMO_ENV_DEMO_JSON=1", "OTHER=1"));
    assert_string_equal(flags.name, "");
    assert_false(ENVIRONMENT("DEMO_MAXPLAYERS=4"));
    assert_string_equal(error.text,
                        "DEMO_MAXPLAYERS: unknown variable; did you mean DEMO_MAX_PLAYERS?");
    assert_false(ENVIRONMENT("DEMO_WAIT=soon"));
    assert_contains(error.text, "DEMO_WAIT: \"soon\"");
    assert_false(ENVIRONMENT("DEMO_VERBOSE=1"));
}

TEST(a_line_reads_the_same_however_a_person_writes_it) {
    static const char *const LINES[] = {
        "max-players = 8",     "MAX_PLAYERS=8",          "  Max Players\t=\t8  ",
        "max-players: 8",      "max-players 8",          "--max-players=8",
        "max-players = \"8\"", "max-players = '8' ; ok", "max-players = 8#seats",
        "DEMO_MAX_PLAYERS=8",  "\"max-players\" = 8",    "max-players = \xE2\x80\x9C 8\xE2\x80\x9D",
    };
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++) {
        reset(NULL);
        if (!config(LINES[i])) fail_msg("%s", error.text);
        assert_int_equal(flags.max_players, 8);
    }
}

TEST(text_keeps_the_marks_that_belong_to_it) {
    static const char *const CASES[][2] = {
        {"name = Arena #1", "Arena #1"},       {"name = Arena # mine", "Arena"},
        {"name = \"a # b\" # mine", "a # b"},  {"name = \"C:\\new\\\"", "C:\\new\\"},
        {"name = Bob's \"x\"", "Bob's \"x\""}, {"name a: b = c", "a: b = c"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_true(config(CASES[i][0]));
        assert_string_equal(flags.name, CASES[i][1]);
    }
    assert_true(config("map = \"a b\", c ,'d' # e, f"));
    assert_int_equal(flags.maps.count, 3);
    assert_string_equal(option_list_at(&flags.maps, 0), "a b");
    assert_string_equal(option_list_at(&flags.maps, 2), "d");
}

TEST(a_wrong_line_is_refused_with_its_place) {
    static const char *const CASES[][2] = {
        {"# one\n\nmax-playres = 4",
         "demo.conf:3: unknown key \"max-playres\"; did you mean max-p"},
        {"max playres = 4", "did you mean max-players?"},
        {"max-players = 999", "demo.conf:1: max-players: \"999\" is not a whole number"},
        {"wait = 1\nwait = 2", "demo.conf:2: wait is already set in line 1"},
        {"name = \"open", "no closing quote"},
        {"[server]", "no sections"},
        {"verbose = yes", "cannot be set in a file"},
        {"version = 2\nnew-key = 1", "needs a newer release"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_false(config(CASES[i][0]));
        assert_contains(error.text, CASES[i][1]);
    }
}

TEST(a_secret_is_never_shown) {
    static const char *const WRONG[] = {"tokn = hunter2", "tokn hunter2=", "token = hunter2 # x",
                                        "token = hunter2hunter2hunter2hunter2"};
    for (size_t i = 0; i < sizeof WRONG / sizeof *WRONG; i++) {
        assert_false(config(WRONG[i]));
        assert_null(strstr(error.text, "hunter2"));
    }
    static const char *const WRONG_FLAGS[] = {"--tokn=hunter2", "--token hunter2", "--tokn hunter2",
                                              "--token:hunter2"};
    for (size_t i = 0; i < sizeof WRONG_FLAGS / sizeof *WRONG_FLAGS; i++) {
        assert_int_equal(FLAGS(WRONG_FLAGS[i]), OPTIONS_WRONG);
        assert_contains(error.text, "--token");
        assert_null(strstr(error.text, "hunter2"));
    }
    assert_int_equal(FLAGS("--token=hunter2"), OPTIONS_READ);
    assert_contains(printed(options_print_config), "# token is set");
    assert_null(strstr(printed(options_print_config), "hunter2"));
    assert_null(strstr(printed(options_print_help), "hunter2"));
}

TEST(a_printed_config_reads_back_the_same) {
    static const char *const NAMES[] = {" a # b ", "say \"hi\" # x", "it's \"x\"", ""};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        reset(NULL);
        FLAGS("--name", NAMES[i], "--wait=90", "--limit=1536K", "--map=a b,c", "--json");
        const char *text = printed(options_print_config);
        assert_contains(text, "# from --wait");
        reset(NULL);
        assert_true(config(text));
        assert_string_equal(flags.name, NAMES[i]);
        assert_int_equal(flags.wait_s, 90);
        assert_int_equal(flags.limit, 1536 * 1024);
        assert_int_equal(flags.maps.count, 2);
        assert_true(flags.json);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(flags_take_both_spellings_and_every_kind, reset),
        cmocka_unit_test_setup(two_dashes_end_the_flags, reset),
        cmocka_unit_test_setup(a_wrong_flag_is_refused_with_its_cause, reset),
        cmocka_unit_test_setup(help_wins_and_shows_the_defaults, reset),
        cmocka_unit_test_setup(a_flag_beats_a_variable_and_that_the_file, reset),
        cmocka_unit_test_setup(variables_that_orchestrators_inject_are_skipped, reset),
        cmocka_unit_test_setup(a_line_reads_the_same_however_a_person_writes_it, reset),
        cmocka_unit_test_setup(text_keeps_the_marks_that_belong_to_it, reset),
        cmocka_unit_test_setup(a_wrong_line_is_refused_with_its_place, reset),
        cmocka_unit_test_setup(a_secret_is_never_shown, reset),
        cmocka_unit_test_setup(a_printed_config_reads_back_the_same, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

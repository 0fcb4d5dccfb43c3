/* The commands that work on a file, without a server. */
#include "net/secure/identity.h"
#include "ops/commands.h"

#include "base/os/os_service.h"
#include "import/map_file.h"
#include "import/map_memory.h"
#include "import/tuning_file.h"

#include <stdlib.h>

/* The most still fits a 32-bit size_t in bytes. */
enum { USUAL_MEMORY_MIB = MAP_MEMORY_LIMIT >> 20, MAX_MEMORY_MIB = 4000 };

typedef struct {
    char file[PATH_SIZE], tuning[PATH_SIZE];
    int32_t memory_mib;
} FileFlags;

#define FILE_ROW(text)                                                                             \
    {                                                                                              \
        "file", OPTION_TEXT, OPTION_FIELD(FileFlags, file),                                        \
            .value_name = "FILE", .positional = true, .required = true, .help = (text)             \
    }

static const Option CHECK_MAP_ROWS[] = {
    FILE_ROW("A native, Tiled or CSV map, or a built-in map's name."),
    {"tuning", OPTION_TEXT, OPTION_FIELD(FileFlags, tuning), .value_name = "default|classic|FILE",
     .default_text = "default", .help = "The tuning that bodies must have room under."},
    {"memory", OPTION_INT, OPTION_FIELD(FileFlags, memory_mib), .value_name = "MIB",
     .min = USUAL_MEMORY_MIB, .max = MAX_MEMORY_MIB,
     .help = "The memory that reading may take. Raise it to convert a map that a server refuses."},
};
static const Option KEYGEN_ROWS[] = {FILE_ROW("The file to make. It must not exist.")};

const OptionTable CHECK_MAP_TABLE = {"ringout-server check-map",
                                     "Checks a map, and prints it in the native format.",
                                     OPTION_ROWS(CHECK_MAP_ROWS)};
const OptionTable KEYGEN_TABLE = {
    "ringout-server keygen",
    "Makes an identity key for --identity-file, and prints its public half.",
    OPTION_ROWS(KEYGEN_ROWS)};

int command_fail(const char *cause) {
    fprintf(stderr, "ringout-server: %s\n", cause);
    return EXIT_FAILURE;
}

static void print_report(const MapReport *report, bool is_read) {
    fputs(report->text, stderr);
    if (report->lines_omitted > 0)
        fprintf(stderr, "%d more lines are not shown.\n", report->lines_omitted);
    if (is_read && report->guess_count > 0)
        fputs("To settle or correct a guess, call the layer, or the class of its tiles or objects, "
              "solid, one-way, spikes or decoration.\n",
              stderr);
}

int command_check_map(const Invocation *call) {
    FileFlags flags = {.tuning = "default", .memory_mib = USUAL_MEMORY_MIB};
    int exit_code;
    if (!options_parse(&CHECK_MAP_TABLE, &flags, call->argc, call->argv, &exit_code)) {
        return exit_code;
    }
    Error error;
    Tuning tuning;
    Stage stage = {0};
    if (!tuning_load(&tuning, flags.tuning, &error)) return command_fail(error.text);
    MapReport report;
    size_t extra_memory = (size_t)(flags.memory_mib - USUAL_MEMORY_MIB) << 20;
    bool is_read =
        map_file_import_large(&stage, flags.file, &tuning, extra_memory, &report, &error);
    if (!is_read) command_fail(error.text);
    print_report(&report, is_read);
    if (!is_read) return EXIT_FAILURE;
    map_file_write(&stage, stdout);
    stage_free(&stage);
    return EXIT_SUCCESS;
}

int command_keygen(const Invocation *call) {
    FileFlags flags = {0};
    int exit_code;
    if (!options_parse(&KEYGEN_TABLE, &flags, call->argc, call->argv, &exit_code)) return exit_code;
    Error error;
    if (os_path_exists(flags.file)) {
        error_at(&error, flags.file, 0, "the file exists, and may hold a key that players trust");
        return command_fail(error.text);
    }
    Identity identity;
    identity_generate(&identity);
    if (!identity_save(&identity, flags.file, &error)) return command_fail(error.text);
    puts(public_key_text(&identity.public_key).text);
    return EXIT_SUCCESS;
}

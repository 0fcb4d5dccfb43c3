/* ringout-sim: runs a scenario and prints what each body did. */
#include "base/options/options.h"
#include "base/os/file.h"
#include "base/os/os.h"
#include "scenario/scenario.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_SIZE = 64 << 20 };

typedef struct {
    char file[PATH_SIZE];
} Flags;

static const Option OPTIONS[] = {
    {"file", OPTION_TEXT, OPTION_FIELD(Flags, file), .value_name = "FILE", .positional = true,
     .required = true, .help = "The scenario; - reads standard input."},
};

static const OptionTable TABLE = {
    "ringout-sim",
    "Runs a scenario by the rules of motion alone, and prints each body at each tick as CSV.",
    OPTION_ROWS(OPTIONS),
    .epilogue = "A scenario looks like this (docs/rules.md has the whole format):\n"
                "  tuning classic\n"
                "  map\n"
                "  ........\n"
                "  ........\n"
                "  ########\n"
                "  end\n"
                "  body A 20 0\n"
                "  input A 1-10 right jump\n"
                "  ticks 30",
};

static bool run(const char *path, Error *error) {
    char *text = file_read_text(path, MAX_FILE_SIZE, error);
    if (!text) return false;
    Scenario *scenario = scenario_read(text, strcmp(path, "-") ? path : "standard input", error);
    free(text);
    if (!scenario) return false;
    bool ok = scenario_run(scenario, stdout) ||
              error_set(error, "cannot write the output: %s", strerror(errno));
    scenario_destroy(scenario);
    return ok;
}

int main(int argc, char **argv) {
    Flags flags = {0};
    int exit_code;
    if (!options_parse(&TABLE, &flags, argc, argv, &exit_code)) return exit_code;
    Error error;
    if (run(flags.file, &error)) return EXIT_SUCCESS;
    fprintf(stderr, "%s: %s\n", TABLE.program, error.text);
    return EXIT_FAILURE;
}

/* Prints the server's tables as JSON, from which e2e/server_reference.py makes the manuals. */
#include "base/options/option_value.h"
#include "ops/admin/admin_request.h"
#include "ops/commands.h"
#include "ops/support/json_text.h"

#include <stdlib.h>

static json_t *describe(const OptionTable *table, const void *defaults) {
    json_t *rows = json_array();
    for (const Option *row = table->rows; row != table->rows + table->count; row++) {
        bool has_variable = table->env_prefix && !row->flag_only;
        json_array_append_new(
            rows,
            json_pack("{ss ss ss? ss ss ss? sb sb}", "synopsis", option_synopsis(row).text, "help",
                      row->help, "heading", row->heading, "range", option_range(row).text,
                      "default", defaults ? option_default(row, defaults).text : "", "variable",
                      has_variable ? option_variable(table, row).text : NULL, "positional",
                      row->positional, "required", row->required));
    }
    return json_pack("{ss ss so}", "program", table->program, "summary", table->summary, "rows",
                     rows);
}

int main(void) {
    ServerSettings *defaults = settings_create();
    if (!defaults) return EXIT_FAILURE;
    json_t *admin = json_array();
    for (int i = 0; i < ADMIN_COMMAND_COUNT; i++) {
        char usage[128];
        admin_command_usage((AdminCommand)i, usage, sizeof usage);
        json_array_append_new(
            admin, json_pack("{ss ss}", "usage", usage, "summary", ADMIN_TABLES[i].summary));
    }
    json_t *all =
        json_pack("{so s[oooo] so}", "server", describe(&SETTINGS_TABLE, defaults), "commands",
                  describe(&STATUS_TABLE, NULL), describe(&ADMIN_TABLE, NULL),
                  describe(&CHECK_MAP_TABLE, NULL), describe(&KEYGEN_TABLE, NULL), "admin", admin);
    json_print_line(all);
    json_decref(all);
    settings_destroy(defaults);
    return EXIT_SUCCESS;
}

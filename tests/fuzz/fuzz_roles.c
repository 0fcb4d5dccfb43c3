/* The roles and the known players. Whatever was read is written so that it reads back the same. */
#include "base/text.h"
#include "fuzz/fuzz.h"
#include "ops/config/known_players.h"
#include "ops/config/roles.h"

typedef union {
    Roles roles;
    KnownPlayers known;
} List;

/* Takes the text. Returns it as the server would save it, or NULL if it is refused. */
static char *rewritten(const LineFormat *format, char *text) {
    List *list = calloc(1, sizeof *list);
    Error error;
    char *written = NULL;
    if (list && text && line_file_read(format, list, text, "list", &error))
        written =
            format == &ROLES_FORMAT ? roles_write(&list->roles) : known_players_write(&list->known);
    free(list);
    free(text);
    return written;
}

static void check(const LineFormat *format, const uint8_t *data, size_t size) {
    Error error;
    char *first = rewritten(format, text_decode(data, size, "list", &error));
    if (!first) return;
    char *second = rewritten(format, fuzz_string((const uint8_t *)first, strlen(first)));
    fuzz_require(second && strcmp(first, second) == 0);
    free(first);
    free(second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check(&ROLES_FORMAT, data, size);
    check(&KNOWN_PLAYERS_FORMAT, data, size);
    return 0;
}

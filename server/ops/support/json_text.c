#include "ops/support/json_text.h"

#include "base/os/os.h"
#include "base/utf8.h"

json_t *json_text(const char *text) {
    json_t *string = json_string(text);
    if (string) return string;
    char clean[PATH_SIZE];
    utf8_clean(clean, sizeof clean, text);
    return json_string(clean);
}

json_t *json_text_or_null(const char *text) {
    return *text ? json_text(text) : json_null();
}

const char *json_text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

void json_print_line(const json_t *value) {
    json_dumpf(value, stdout, JSON_ONE_LINE);
    putchar('\n');
}

json_t *json_player_id(PlayerId id) {
    return json_text_or_null(player_id_text(id).text);
}

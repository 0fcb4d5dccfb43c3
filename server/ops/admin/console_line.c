#include "ops/admin/console_line.h"

#include "base/text.h"
#include "ops/support/json_text.h"

#include <string.h>

#define SPACES " \t"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool is_quote(char letter) {
    return letter == '"' || letter == '\'';
}

/* `word` starts with a quote. Returns NULL if it is not closed. */
static char *closing_quote(char *word) {
    char *close = strchr(word + 1, *word);
    while (close && close[1] && !strchr(SPACES, close[1])) close = strchr(close + 1, *word);
    return close;
}

/* `*rest` must start with a word. Returns NULL if its quote is not closed. */
static const char *cut_word(char **rest) {
    char *word = *rest;
    char *end = is_quote(*word) ? closing_quote(word) : word + strcspn(word, SPACES);
    if (!end) return NULL;
    word += is_quote(*word);
    *rest = *end ? end + 1 + strspn(end + 1, SPACES) : end;
    *end = '\0';
    return word;
}

static bool add_word(json_t *words, char **rest) {
    const char *word = cut_word(rest);
    if (word) json_array_append_new(words, json_text(word));
    return word != NULL;
}

static bool add_speech(json_t *words, char *rest) {
    if (strncmp(rest, "--room", strlen("--room")) == 0) {
        bool has_code = rest[strlen("--room")] == '=';
        if (!add_word(words, &rest) || (!has_code && *rest && !add_word(words, &rest)))
            return false;
    }
    if (!*rest) return true;
    json_array_append_new(words, json_string("--"));
    const char *close = is_quote(*rest) ? closing_quote(rest) : NULL;
    if (close && !close[1]) return add_word(words, &rest);
    json_array_append_new(words, json_text(rest));
    return true;
}

json_t *console_line_words(char *line, Error *error) {
    if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        line += strlen(BYTE_ORDER_MARK);
    char *rest = text_trim(line);
    if (*rest == '/') rest++; /* a habit from other games' consoles */
    json_t *words = json_array();
    bool is_read = !*rest || add_word(words, &rest);
    const char *command = json_string_value(json_array_get(words, 0));
    if (command && text_is_keyword(command, "say"))
        is_read = add_speech(words, rest);
    else
        while (is_read && *rest) is_read = add_word(words, &rest);
    if (is_read) return words;
    json_decref(words);
    error_set(error, "a quote is not closed");
    return NULL;
}

#include "maps/directive.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LISTED_CHOICES = 12 };

/* A name may hold a '#' that is part of a word, as in "Ring #2" or "C# Minor". */
static char *comment_in_name(char *name) {
    for (char *at = strchr(name, '#'); at; at = strchr(at + 1, '#'))
        if ((at == name || strchr(" \t", at[-1])) && strchr(" \t", at[1])) return at;
    return NULL;
}

bool directive_next(TextLines *lines, Directive *directive) {
    char *line = text_next_line(lines);
    while (line && line[0] == '#') line = text_next_line(lines);
    if (!line) return false;
    directive->keyword = text_next_word(&line);
    bool is_name = text_is_keyword(directive->keyword, "name");
    char *comment = is_name ? comment_in_name(line) : strchr(line, '#');
    if (comment) *comment = '\0';
    directive->rest = text_trim(line);
    return true;
}

bool directive_read_version(const char *rest, Error *error) {
    int64_t version;
    if (!text_to_int(rest, 1, INT64_MAX, &version))
        return error_set(error, "'%.40s' is not a version; write 'version %d'", rest,
                         DIRECTIVE_VERSION);
    if (version > DIRECTIVE_VERSION)
        return error_set(error,
                         "this file is version %.40s, and this Ringout reads up to version %d; "
                         "use a newer Ringout",
                         rest, DIRECTIVE_VERSION);
    return true;
}

static void suggest(char *cure, size_t capacity, const char *word, const char *const *choices,
                    size_t count) {
    const char *nearest = text_nearest(word, choices, count);
    if (nearest) {
        snprintf(cure, capacity, "did you mean '%s'?", nearest);
    } else if (count > MAX_LISTED_CHOICES) {
        snprintf(cure, capacity, "docs/rules.md lists them");
    } else {
        for (size_t i = 0; i < count; i++) {
            const char *before = i == 0 ? "use " : i + 1 < count ? ", " : " or ";
            size_t used = strlen(cure);
            snprintf(cure + used, capacity - used, "%s%s", before, choices[i]);
        }
    }
}

int directive_choose(const char *word, const char *kind, const char *const *choices, Error *error) {
    size_t count = 0;
    for (; choices[count]; count++)
        if (text_is_keyword(word, choices[count])) return (int)count;
    char cure[200] = "";
    char shown[48];
    suggest(cure, sizeof cure, word, choices, count);
    text_copy(shown, sizeof shown, word);
    if (*word)
        error_set(error, "unknown %s '%s'; %s", kind, shown, cure);
    else
        error_set(error, "the %s is missing; %s", kind, cure);
    return -1;
}

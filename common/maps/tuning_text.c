#include "maps/tuning_text.h"

#include "maps/decimal.h"
#include "maps/directive.h"

bool tuning_text_read_preset(TuningLines *lines, const char *rest, Error *error) {
    static const char *const PRESETS[] = {"default", "classic", NULL};
    int preset = directive_choose(rest, "preset", PRESETS, error);
    if (preset < 0) return false;
    if (lines->has_overrides)
        return error_set(error, "a preset would undo the 'set' lines above; put it before them");
    lines->tuning = preset == 0 ? tuning_default() : tuning_classic();
    return true;
}

static const TuningField *find_field(const char *name, Error *error) {
    const char *names[TUNING_FIELD_COUNT + 1] = {0};
    for (size_t i = 0; i < TUNING_FIELD_COUNT; i++) names[i] = TUNING_FIELDS[i].name;
    int index = directive_choose(name ? name : "", "tuning name", names, error);
    return index < 0 ? NULL : &TUNING_FIELDS[index];
}

bool tuning_text_read_override(TuningLines *lines, char *rest, Error *error) {
    const TuningField *field = find_field(text_next_word(&rest), error);
    if (!field) return false;
    lines->has_overrides = true;
    if (field->is_fixed) {
        Fixed value;
        if (decimal_read(rest, field->min, field->max, &value))
            return tuning_set(&lines->tuning, field, value);
        return error_set(error, "%s must be a number from %s to %s, such as %s, not '%.40s'",
                         field->name, decimal_of(field->min).text, decimal_of(field->max).text,
                         decimal_of(field->default_value).text, rest);
    }
    int64_t value;
    if (text_to_int(rest, field->min, field->max, &value))
        return tuning_set(&lines->tuning, field, value);
    return error_set(error, "%s must be a whole number from %d to %d, not '%.40s'", field->name,
                     field->min, field->max, rest);
}

static bool read_line(TuningLines *lines, Directive line, Error *error) {
    enum { VERSION, TUNING, SET };
    static const char *const KEYWORDS[] = {"version", "tuning", "set", NULL};
    switch (directive_choose(line.keyword, "keyword", KEYWORDS, error)) {
    case VERSION: return directive_read_version(line.rest, error);
    case TUNING: return tuning_text_read_preset(lines, line.rest, error);
    case SET: return tuning_text_read_override(lines, line.rest, error);
    default: return false;
    }
}

bool tuning_text_read(Tuning *tuning, char *text, const char *file, Error *error) {
    TuningLines read = {.tuning = tuning_default()};
    TextLines lines = {0};
    lines.rest = text;
    for (Directive line; directive_next(&lines, &line);)
        if (!read_line(&read, line, error)) return error_locate(error, file, lines.number);
    *tuning = read.tuning;
    return true;
}

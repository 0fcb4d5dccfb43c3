#include "import/map_report.h"

#include "base/text.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = sizeof(Error) };

/* The lines quote the file and are shown in a terminal, so control characters must go. */
static void format_line(char line[LINE_SIZE], const char *format, va_list args) PRINTF_LIKE(2, 0);
static void format_line(char line[LINE_SIZE], const char *format, va_list args) {
    char raw[LINE_SIZE];
    vsnprintf(raw, sizeof raw, format, args);
    utf8_clean(line, LINE_SIZE, raw);
}

/* `limit` is how full the report may get. */
static void add_line(MapReport *report, const char *label, const char *line, size_t limit) {
    if (report->size + strlen(label) + strlen(line) + 2 > limit) {
        report->lines_omitted++;
        return;
    }
    report->size +=
        (size_t)snprintf(report->text + report->size, limit - report->size, "%s%s\n", label, line);
}

void map_report_note(MapReport *report, const char *format, ...) {
    char line[LINE_SIZE];
    va_list args;
    va_start(args, format);
    format_line(line, format, args);
    va_end(args);
    add_line(report, "note:  ", line, MAP_REPORT_SIZE / 2);
}

void map_report_guess(MapReport *report, const char *format, ...) {
    char line[LINE_SIZE];
    va_list args;
    va_start(args, format);
    format_line(line, format, args);
    va_end(args);
    add_line(report, "guess: ", line, MAP_REPORT_SIZE - MAP_REPORT_SIZE / 4);
    if (report->guess_count++ == 0)
        text_copy(report->first_guess, sizeof report->first_guess, line);
}

static const char *after_place(const char *doubt) {
    const char *colon = strstr(doubt, ": ");
    return colon ? colon + 2 : doubt;
}

void map_report_doubt(MapReport *report, const Error *doubt) {
    enum { ROOM_FOR_COUNT = 64 };
    /* Many objects may share one unclear name. They must not crowd out the other doubts. */
    const char *brief = after_place(doubt->text);
    bool is_repeat = strstr(report->text, after_place(brief));
    add_line(report, "doubt: ", doubt->text, is_repeat ? MAP_REPORT_SIZE / 2 : MAP_REPORT_SIZE);

    Error *message = &report->message;
    if (report->doubt_count++ == 0)
        *message = *doubt;
    else if (!is_repeat && strlen(message->text) + strlen(brief) + ROOM_FOR_COUNT < LINE_SIZE)
        error_set(message, "%s. Also %s", message->text, brief);
    else
        return;
    report->doubts_in_message++;
}

bool map_report_check(const MapReport *report, Error *error) {
    if (report->doubt_count == 0) return true;
    int others = report->doubt_count - report->doubts_in_message;
    if (others == 0) return error_set(error, "%s", report->message.text);
    return error_set(error, "%s. check-map lists %d more", report->message.text, others);
}

MapGuess map_report_summary(const MapReport *report) {
    MapGuess guess = {""};
    if (report->guess_count == 1)
        snprintf(guess.text, sizeof guess.text, "%s", report->first_guess);
    else if (report->guess_count > 1)
        snprintf(guess.text, sizeof guess.text, "%s (and %d more)", report->first_guess,
                 report->guess_count - 1);
    return guess;
}

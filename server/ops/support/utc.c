#include "ops/support/utc.h"

#include "base/os/os.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { DATE_LENGTH = 10, MOMENT_LENGTH = 20 };

UtcText utc_text(int64_t unix_seconds) {
    UtcText text = {""};
    struct tm calendar = os_calendar_utc(unix_seconds);
    strftime(text.text, sizeof text.text, "%Y-%m-%dT%H:%M:%SZ", &calendar);
    return text;
}

UtcText utc_text_with_milliseconds(Micros unix_micros) {
    UtcText text = utc_text(unix_micros / SECOND);
    size_t end = strcspn(text.text, "Z");
    snprintf(text.text + end, sizeof text.text - end, ".%03dZ",
             (int)(unix_micros % SECOND / MILLISECOND));
    return text;
}

/* Years are counted from March, which puts the leap day last. */
static int64_t days_since_1970(int64_t year, int64_t month, int64_t day) {
    if (month <= 2) {
        year--;
        month += 12;
    }
    int64_t before_year = year * 365 + year / 4 - year / 100 + year / 400;
    int64_t before_month = (153 * (month - 3) + 2) / 5;
    return before_year + before_month + day - 719469;
}

static int64_t digits_at(const char *text, size_t at, size_t count) {
    char digits[8] = "";
    memcpy(digits, text + at, count);
    return strtol(digits, NULL, 10);
}

bool utc_parse(const char *text, int64_t *unix_seconds) {
    size_t length = strlen(text);
    if (length != DATE_LENGTH && length != MOMENT_LENGTH) return false;
    char moment[] = "0000-00-00T00:00:00Z";
    for (size_t i = 0; i < length; i++) moment[i] = text[i];
    int64_t days =
        days_since_1970(digits_at(moment, 0, 4), digits_at(moment, 5, 2), digits_at(moment, 8, 2));
    *unix_seconds = days * 86400 + digits_at(moment, 11, 2) * 3600 + digits_at(moment, 14, 2) * 60 +
                    digits_at(moment, 17, 2);
    /* Only a real moment, rightly written, comes back the same. */
    return *unix_seconds > 0 && text_is_keyword(moment, utc_text(*unix_seconds).text);
}

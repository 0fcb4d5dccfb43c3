#include "maps/decimal.h"

#include <inttypes.h>
#include <stdio.h>

/* A tie between two steps of 1/256 has nine decimals, so later ones cannot change the rounding. */
static const int64_t BILLION = 1000000000;

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool decimal_read(const char *text, Fixed min, Fixed max, Fixed *value) {
    bool negative = *text == '-';
    if (*text == '-' || *text == '+') text++;
    if (!is_digit(text[0]) && !(text[0] == '.' && is_digit(text[1]))) return false;

    int64_t whole = 0;
    for (; is_digit(*text) && whole <= INT32_MAX; text++) whole = whole * 10 + (*text - '0');
    int64_t billionths = 0;
    if (*text == '.')
        for (int64_t place = BILLION / 10; is_digit(*++text); place /= 10)
            billionths += place * (*text - '0');

    int64_t rounded = whole * FIXED_ONE + (billionths * FIXED_ONE + BILLION / 2) / BILLION;
    if (negative) rounded = -rounded;
    if (*text || rounded < min || rounded > max) return false;
    *value = (Fixed)rounded;
    return true;
}

Decimal decimal_of(Fixed value) {
    Decimal decimal = {{0}};
    uint32_t size = value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
    char *end = decimal.text + snprintf(decimal.text, sizeof decimal.text, "%s%" PRIu32,
                                        value < 0 ? "-" : "", size / FIXED_ONE);
    if (size % FIXED_ONE != 0) *end++ = '.';
    for (uint32_t rest = size % FIXED_ONE; rest != 0; rest = rest * 10 % FIXED_ONE)
        *end++ = (char)('0' + rest * 10 / FIXED_ONE);
    return decimal;
}

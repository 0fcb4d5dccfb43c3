/* decimal.h: fixed-point numbers as text, without floating point or the locale. */
#pragma once

#include "sim/fixed.h"

#include <stdbool.h>

typedef struct {
    char text[20];
} Decimal;

/* Accepts a number such as 3, -0.25 or .5 that, rounded to the nearest 1/256, is in range. */
bool decimal_read(const char *text, Fixed min, Fixed max, Fixed *value);

/* Exact, with no trailing zeros. */
Decimal decimal_of(Fixed value);

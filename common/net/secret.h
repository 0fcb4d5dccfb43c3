/* secret.h: making and comparing values that an attacker must not learn, such as tokens. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Fills `bytes` from the system's source of randomness. */
void secret_generate(void *bytes, size_t size);

/* Takes the same time wherever the two differ, so that timing a wrong guess reveals nothing. */
bool secret_equal(const void *a, const void *b, size_t size);

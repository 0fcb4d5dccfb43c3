/* guesses.h: slows down each address that gives wrong passwords. */
#pragma once

#include "host/allowance.h"

enum { GUESSERS_MAX = 1024 };

/* Start it zeroed. When it is full, the address with the fewest recent guesses is forgotten. */
typedef struct {
    struct {
        uint32_t ip;
        Allowance allowance;
    } guessers[GUESSERS_MAX];
} Guesses;

bool guesses_allow(const Guesses *guesses, uint32_t ip, Micros now);
void guesses_count_wrong(Guesses *guesses, uint32_t ip, Micros now);

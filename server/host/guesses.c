#include "host/guesses.h"

static const Pace GUESS_PACE = {.interval = 15 * SECOND, .burst = 5};

bool guesses_allow(const Guesses *guesses, uint32_t ip, Micros now) {
    for (int i = 0; i < GUESSERS_MAX; i++)
        if (guesses->guessers[i].ip == ip)
            return allowance_has_one(&guesses->guessers[i].allowance, GUESS_PACE, now);
    return true;
}

void guesses_count_wrong(Guesses *guesses, uint32_t ip, Micros now) {
    int at = 0;
    for (int i = 0; i < GUESSERS_MAX && guesses->guessers[at].ip != ip; i++)
        if (guesses->guessers[i].ip == ip ||
            allowance_debt(&guesses->guessers[i].allowance, now) <
                allowance_debt(&guesses->guessers[at].allowance, now))
            at = i;
    if (guesses->guessers[at].ip != ip) guesses->guessers[at].allowance = (Allowance){0};
    guesses->guessers[at].ip = ip;
    allowance_take(&guesses->guessers[at].allowance, GUESS_PACE, now);
}

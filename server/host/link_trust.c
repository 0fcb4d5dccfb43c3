#include "host/link_trust.h"

#define FIRST_TRIAL SECOND
#define TRIAL_AFTER_LOSS (120 * SECOND)
enum { MAX_DOUBLINGS = 4 };

/* On a longer link, the gap after a break would be more than a hiccup. */
#define MAX_ROUND_TRIP (200 * MILLISECOND)

static bool is_trusted(const LinkTrust *trust, Micros now) {
    return trust->has_delivered && now >= trust->trusted_from;
}

void link_trust_see_delivery(LinkTrust *trust, Micros now) {
    if (!trust->has_delivered) trust->trusted_from = now + FIRST_TRIAL;
    trust->has_delivered = true;
}

void link_trust_see_loss(LinkTrust *trust, Micros now) {
    if (is_trusted(trust, now) && trust->breaks < MAX_DOUBLINGS) trust->breaks++;
    trust->has_delivered = true;
    trust->trusted_from = now + TRIAL_AFTER_LOSS * (1 << trust->breaks);
}

bool link_trust_allows_chain(const LinkTrust *trust, Micros round_trip, Micros now) {
    return is_trusted(trust, now) && round_trip <= MAX_ROUND_TRIP;
}

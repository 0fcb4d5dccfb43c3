#include "host/pairing.h"

/* Acknowledgements wait for a wake-up too, and a peer resends after 50 ms more than usual. */
#define LONGEST_PAIR (34 * MILLISECOND)

/* A busier server gains little, and the longer wake-ups would delay its snapshots. In a flood they
 * would also let the socket's buffer overflow, which by default holds about 250 datagrams. */
enum { MOST_DATAGRAMS_PER_SECOND = 3000 };

/* How long a reason not to pair ticks is remembered. */
#define BAR_TIME SECOND

static void count_traffic(Pairing *pairing, const Transport *transport, Micros now) {
    uint64_t datagrams = transport_stats(transport).datagrams_received;
    Micros most = (now - pairing->counted_at) * MOST_DATAGRAMS_PER_SECOND / SECOND;
    if ((int64_t)(datagrams - pairing->datagrams) > most) pairing->barred_until = now + BAR_TIME;
    pairing->datagrams = datagrams;
    pairing->counted_at = now;
}

/* Greetings and downloads move on at each update, so they get one every tick. */
static bool all_are_playing(const ConnectionTable *connections) {
    FOR_EACH_CONNECTION (connection, connections)
        if (connection->state != CONNECTION_PLAYING) return false;
    return true;
}

void pairing_decide(Pairing *pairing, const ConnectionTable *connections, const LiveMatch *live,
                    Micros now) {
    Micros tick_length = live_match_tick_length(live);
    pairing->holds_tick = false;
    if (live->ticks_to_frame < 2 || 2 * tick_length > LONGEST_PAIR) return;
    if (now - pairing->counted_at >= tick_length)
        count_traffic(pairing, connections->transport, now);
    pairing->holds_tick = now >= pairing->barred_until && all_are_playing(connections);
}

Reading pairing_date(Pairing *pairing, const TransportEvent *event, Tick next_tick, Micros tick_due,
                     Micros now) {
    Reading reading = {now, next_tick};
    if (event->kind != TRANSPORT_RECEIVED || event->channel != CHANNEL_UNRELIABLE) return reading;
    if (!event->wait.is_known) pairing->barred_until = now + BAR_TIME;
    if (!pairing->holds_tick || now <= tick_due) return reading;
    if (now - event->wait.length <= tick_due)
        reading.time = tick_due;
    else
        reading.next_tick = tick_add(next_tick, 1);
    return reading;
}

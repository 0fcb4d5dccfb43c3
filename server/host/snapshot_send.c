#include "host/snapshot_send.h"

enum { ROUND_TRIP_SMOOTHING = 16, LOSS_WINDOW = 128 };

static void measure(LinkQuality *link, Micros round_trip, uint32_t lost) {
    if (!link->measured) link->round_trip = round_trip;
    link->measured = true;
    link->round_trip += (round_trip - link->round_trip) / ROUND_TRIP_SMOOTHING;
    for (uint32_t i = 0; i <= lost; i++)
        link->loss_share += ((i < lost ? 1 : 0) - link->loss_share) / LOSS_WINDOW;
}

uint32_t feed_acknowledge(Feed *feed, LinkQuality *link, const History *history,
                          const InputPacket *packet, Micros tick_length, Micros now) {
    int32_t age = history_age_of(history, packet->snapshot_tick);
    if (age < 0) return 0;
    uint64_t number = history->count - (uint64_t)age;
    const SentSnapshot *sent = &feed->sent[number % HISTORY_FRAMES];
    if (sent->number != number || number <= feed->acknowledged.number) return 0;

    uint32_t sent_since = sent->sent_count - feed->acknowledged.sent_count;
    uint32_t received_since = (uint8_t)(packet->snapshots_received - feed->received_count);
    uint32_t lost = sent_since > received_since ? sent_since - received_since : 0;
    feed->acknowledged = *sent;
    feed->received_count = packet->snapshots_received;

    /* On average the answer waits half a tick at each end. */
    Micros round_trip = now - sent->sent_at - tick_length;
    measure(link, round_trip > 0 ? round_trip : 0, lost);
    return lost;
}

void feed_write(Feed *feed, Stream *stream, History *history, SnapshotOrder *order, Micros now) {
    static const BodySet NOBODY;
    const Moment *newest = history_at(history, 0);
    uint64_t distance = history->count - feed->acknowledged.number;
    int32_t age =
        feed->acknowledged.number > 0 && distance <= FRAME_MAX_AGE ? (int32_t)distance : 0;

    order->header.tick = newest->frame.tick;
    order->header.age = age;
    snapshot_header_code(stream, &order->header, 0);
    stream_append(stream, history_coded(history, age));
    if (order->header.has_exact) {
        const BodySet *base = age > 0 ? &feed->acknowledged.exact : &NOBODY;
        body_set_code(stream, &order->exact, base);
        FOR_EACH_BODY (body, &order->exact)
            stream_append(stream, history_coded_body(history, body_set_has(base, body) ? age : 0,
                                                     body, &order->upcoming[body]));
    }
    feed->last_exact = order->exact;
    feed->sent[history->count % HISTORY_FRAMES] =
        (SentSnapshot){history->count, ++feed->sent_count, now, order->exact};
}

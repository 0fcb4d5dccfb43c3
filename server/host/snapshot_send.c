#include "host/snapshot_send.h"

enum { ROUND_TRIP_SMOOTHING = 16, LOSS_WINDOW = 128 };

static void measure(LinkQuality *link, Micros round_trip, uint32_t lost) {
    if (!link->measured) link->round_trip = round_trip;
    link->measured = true;
    link->round_trip += (round_trip - link->round_trip) / ROUND_TRIP_SMOOTHING;
    for (uint32_t i = 0; i <= lost; i++)
        link->loss_share += ((i < lost ? 1 : 0) - link->loss_share) / LOSS_WINDOW;
}

uint32_t snapshot_send_acknowledge(SnapshotSender *sender, LinkQuality *link,
                                   const History *history, const InputPacket *packet,
                                   Micros tick_length, Micros now) {
    int32_t age = history_age_of(history, packet->snapshot_tick);
    if (age < 0) return 0;
    uint64_t number = history->count - (uint64_t)age;
    const SentSnapshot *sent = &sender->sent[number % HISTORY_FRAMES];
    if (sent->number != number || number <= sender->acknowledged.number) return 0;

    uint32_t sent_since = sent->sent_count - sender->acknowledged.sent_count;
    uint32_t received_since = (uint8_t)(packet->snapshots_received - sender->received_count);
    uint32_t lost = sent_since > received_since ? sent_since - received_since : 0;
    sender->acknowledged = *sent;
    sender->received_count = packet->snapshots_received;

    /* On average the acknowledgement waits half a tick at each end, and a client may hold it for
     * longer. Neither is the link's doing. */
    Micros round_trip = now - sent->sent_at - (1 + packet->snapshot_waited) * tick_length;
    measure(link, round_trip > 0 ? round_trip : 0, lost);
    return lost;
}

void snapshot_send_write(SnapshotSender *sender, Stream *stream, History *history,
                         SnapshotContent *content, Micros now) {
    static const BodySet NOBODY;
    const StoredFrame *newest = history_newest(history);
    uint64_t distance = history->count - sender->acknowledged.number;
    int32_t baseline_age = sender->acknowledged.number > 0 && distance <= FRAME_MAX_BASELINE_AGE
                               ? (int32_t)distance
                               : 0;

    content->header.tick = newest->frame.tick;
    content->header.baseline_age = baseline_age;
    uint64_t skipped = sender->last_number > 0 ? history->count - sender->last_number - 1 : 0;
    content->header.skipped =
        skipped < SNAPSHOT_MAX_SKIPPED ? (int32_t)skipped : SNAPSHOT_MAX_SKIPPED;
    sender->last_number = history->count;
    snapshot_header_code(stream, &content->header, 0);
    stream_append(stream, history_coded_frame(history, stream->version, baseline_age));
    if (content->header.has_exact) {
        const BodySet *baseline = baseline_age > 0 ? &sender->acknowledged.exact : &NOBODY;
        body_set_code(stream, &content->exact, baseline);
        FOR_EACH_BODY (body, &content->exact)
            stream_append(stream,
                          history_coded_body(history, stream->version,
                                             body_set_has(baseline, body) ? baseline_age : 0, body,
                                             &content->upcoming[body]));
    }
    sender->last_exact = content->exact;
    sender->sent[history->count % HISTORY_FRAMES] =
        (SentSnapshot){history->count, ++sender->sent_count, now, content->exact};
}

#include "host/snapshot_send.h"

enum { ROUND_TRIP_SMOOTHING = 16, LOSS_WINDOW = 128 };

/* An acknowledgement that is this much overdue shows an outage. The first snapshot to get through
 * afterwards should be one that the client can read. */
#define OVERDUE (400 * MILLISECOND)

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
    if (packet->lacks_baseline) link_trust_see_loss(&link->trust, now);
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
    sender->in_view = packet->in_view;
    link_trust_see_delivery(&link->trust, now);
    if (lost > 0) link_trust_see_loss(&link->trust, now);

    /* On average the acknowledgement waits half a tick at each end, and a client may hold it for
     * longer. Neither is the link's doing. */
    Micros round_trip = now - sent->sent_at - (1 + packet->snapshot_waited) * tick_length;
    measure(link, round_trip > 0 ? round_trip : 0, lost);
    return lost;
}

bool snapshot_send_may_chain(const SnapshotSender *sender, const LinkQuality *link,
                             uint32_t protocol, Micros now) {
    /* A version 1 client cannot say that a chain has broken. */
    return protocol >= 2 && link_trust_allows_chain(&link->trust, link->round_trip, now) &&
           sender->acknowledged.number > 0 &&
           now - sender->acknowledged.sent_at < link->round_trip + OVERDUE;
}

/* Returns 0 if that snapshot cannot be a baseline. */
static int32_t age_as_baseline(const History *history, const SentSnapshot *sent) {
    uint64_t distance = history->count - sent->number;
    if (sent->number == 0 || distance > FRAME_MAX_BASELINE_AGE) return 0;
    int32_t ticks = (int32_t)distance * history->cadence.interval_ticks;
    return int_max(history_age_of(history, tick_add(history->newest.frame.tick, -ticks)), 0);
}

static void write_culled_frame(Stream *stream, History *history, const BodySet *nearby,
                               const Coverage *baseline, int32_t age) {
    const Frame *frame = &history_newest(history)->frame;
    culling_write_outline(stream, frame, nearby, baseline);
    BodySet sent =
        culling_sent_bodies(&(Coverage){frame->present, *nearby}, frame->tick, history->cadence);
    FOR_EACH_BODY (body, &sent) {
        int32_t own_age = body_set_has(&baseline->nearby, body) ? age : 0;
        stream_append(stream, history_coded_look(history, stream->version, own_age, body));
    }
}

static void write_exact_bodies(Stream *stream, History *history, const SnapshotContent *content,
                               const BodySet *baseline, int32_t age) {
    body_set_code(stream, &content->exact, baseline);
    FOR_EACH_BODY (body, &content->exact) {
        int32_t own_age = body_set_has(baseline, body) ? age : 0;
        stream_append(stream, history_coded_body(history, stream->version, own_age, body,
                                                 &content->upcoming[body]));
    }
}

void snapshot_send_write(SnapshotSender *sender, Stream *stream, History *history,
                         SnapshotContent *content, Micros now) {
    static const SentSnapshot NONE;
    const Frame *frame = &history_newest(history)->frame;
    const SentSnapshot *baseline = content->is_chained ? &sender->last : &sender->acknowledged;
    int32_t age = age_as_baseline(history, baseline);
    if (age == 0) baseline = &NONE;
    Coverage covered = {age > 0 ? *history_present(history, age) : NONE.nearby, baseline->nearby};

    SnapshotHeader *header = &content->header;
    header->tick = frame->tick;
    header->baseline_age = age;
    uint64_t skipped = sender->last.number > 0 ? history->count - sender->last.number - 1 : 0;
    header->skipped = skipped < SNAPSHOT_MAX_SKIPPED ? (int32_t)skipped : SNAPSHOT_MAX_SKIPPED;
    /* The coding that all clients share needs every look of the baseline, too. */
    header->is_culled = !body_set_equal(&content->nearby, &frame->present) ||
                        !body_set_equal(&covered.nearby, &covered.on_stage);
    snapshot_header_code(stream, header, 0);
    if (header->is_culled)
        write_culled_frame(stream, history, &content->nearby, &covered, age);
    else
        stream_append(stream, history_coded_frame(history, stream->version, age));
    if (header->has_exact) write_exact_bodies(stream, history, content, &baseline->exact, age);

    sender->last = (SentSnapshot){history->count, sender->last.sent_count + 1, now, content->nearby,
                                  content->exact};
    sender->sent[history->count % HISTORY_FRAMES] = sender->last;
}

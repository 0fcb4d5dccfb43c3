/* pacer.h: congestion control for one download. It decides how fast the pieces may go.
 *
 * The transport resends whatever is lost and never slows down, so a download must not be given
 * more than the path can carry. The pacer raises its rate until the path complains, and then cuts
 * it. There are two complaints. Acknowledgements that take longer than they once did mean that a
 * queue is growing, in which snapshots wait too. Many resends mean that a short queue overflows.
 *
 * A full queue does not treat all alike, and the download that fills it may hear nothing. So when
 * many of the server's clients are in trouble at once, the faster downloads give way as well. */
#pragma once

#include "host/download_share.h"
#include "net/transport.h"

enum { PACER_MARKS = 16 };

/* Once `acknowledged` has reached `position`, what was sent at `time` has made its round trip. */
typedef struct {
    uint64_t position;
    Micros time;
} PacerMark;

/* What the path has done since the rate was last judged. */
typedef struct {
    Micros began_at;
    Micros least_delay; /* NEVER until a mark is reached */
    uint64_t acknowledged_before;
    uint32_t resends_before, pieces;
    bool was_held_back; /* the rate kept a piece from going, so a higher one would be used */
} PacerRound;

typedef struct {
    double rate;   /* bytes a second */
    double credit; /* bytes that may go now */
    bool has_met_limit;
    Micros cut_at;
    double loss_share;
    int32_t delayed_rounds; /* in a row */
    double delivery_rate;   /* smoothed over about a second */
    uint32_t resends;
    Micros troubled_until; /* a while after the last complaint */
    Micros base_delay;     /* the round trip with empty queues; NEVER until measured */
    Micros updated_at;

    /* Positions count all the reliable bytes that the connection's transport has been given. */
    uint64_t acknowledged, last_piece_end;
    size_t queued_bytes;
    int32_t mark_count;
    PacerMark marks[PACER_MARKS]; /* oldest first */
    PacerRound round;
} Pacer;

typedef struct {
    Micros now;
    Micros tick_length;   /* acknowledgements are read this often, which adds to their delay */
    DownloadShare uplink; /* with this download */
} PacerContext;

/* `pacer` starts zeroed. One that was at work a moment ago keeps what it knows of the path.
 * `has_played` says that this connection has carried snapshots. */
void pacer_start(Pacer *pacer, const PeerInfo *peer, const PacerContext *context, bool has_played);

/* Call these two at each update, before and after sending. The first returns how many pieces may
 * go, and the second is told how many went. */
int32_t pacer_allow(Pacer *pacer, const PeerInfo *peer, const PacerContext *context);
void pacer_note_sent(Pacer *pacer, int32_t pieces, const PeerInfo *peer);

#include "host/pacer.h"

#include "wire/message.h"

#include <math.h>
#include <string.h>

/* The most that downloads should add to everybody's round trip, beyond a tick. */
#define QUEUE_ALLOWANCE (20 * MILLISECOND)
#define SHORTEST_ROUND (100 * MILLISECOND)
#define ASSUMED_ROUND_TRIP (200 * MILLISECOND)

/* Rates are in bytes a second. Those that are shared are divided among the server's downloads. */
enum {
    MIN_RATE = STAGE_PIECE_SIZE,
    MAX_RATE = 2 * 1024 * 1024,
    SHARED_FIRST_RATE = 32 * 1024,
    /* A radio link loses datagrams at any rate, so loss alone cuts no lower than this. */
    SHARED_RATE_UNDER_LOSS = 12 * 1024,
    SHARED_GAIN_PER_S = 4 * 1024,
};

/* An ordinary map goes in one burst, so that it takes one round trip. */
enum { SHARED_FIRST_BURST = 32 * 1024, MAX_FIRST_BURST = 6 * STAGE_PIECE_SIZE };
enum { MAX_IN_FLIGHT = 32 * 1024, LOSS_MEMORY_PIECES = 32 };

static const double FIRST_GROWTH = 1.5; /* each round, until the first cut */
static const double GROWTH_PER_S = 0.1, CUT = 0.85, DEEPEST_CUT = 0.5, TOLERATED_LOSS = 0.05;

static double seconds(Micros time) {
    return (double)time / SECOND;
}

static void begin_round(Pacer *pacer, const PeerInfo *peer, Micros now) {
    pacer->round = (PacerRound){.began_at = now,
                                .least_delay = NEVER,
                                .acknowledged_before = pacer->acknowledged,
                                .resends_before = peer->resends};
}

void pacer_start(Pacer *pacer, const PeerInfo *peer, const PacerContext *context) {
    double burst = (double)SHARED_FIRST_BURST / context->downloads;
    *pacer = (Pacer){
        .rate = fmax((double)SHARED_FIRST_RATE / context->downloads, MIN_RATE),
        .credit = fmax(fmin(burst, MAX_FIRST_BURST), STAGE_PIECE_SIZE),
        .base_delay = NEVER,
        .updated_at = context->now,
        .queued_bytes = peer->queued_bytes,
    };
    begin_round(pacer, peer, context->now);
}

/* Jitter and resends only ever add to a delay, so a round's least one shows the queue best. */
static void take_acknowledgements(Pacer *pacer, const PeerInfo *peer, Micros now) {
    if (peer->queued_bytes < pacer->queued_bytes)
        pacer->acknowledged += pacer->queued_bytes - peer->queued_bytes;
    int32_t reached = 0;
    while (reached < pacer->mark_count && pacer->marks[reached].position <= pacer->acknowledged)
        reached++;
    if (reached == 0) return;
    Micros delay = now - pacer->marks[reached - 1].time;
    if (delay < pacer->round.least_delay) pacer->round.least_delay = delay;
    if (delay < pacer->base_delay) pacer->base_delay = delay;
    pacer->mark_count -= reached;
    memmove(pacer->marks, pacer->marks + reached, (size_t)pacer->mark_count * sizeof(PacerMark));
}

static void cut_rate(Pacer *pacer, double wanted, double lowest) {
    pacer->rate = fmin(pacer->rate, fmax(fmax(wanted, DEEPEST_CUT * pacer->rate), lowest));
    pacer->has_met_limit = true;
}

static void raise_rate(Pacer *pacer, double elapsed_s, int32_t downloads) {
    double gain_per_s = GROWTH_PER_S * pacer->rate + (double)SHARED_GAIN_PER_S / downloads;
    double raised =
        pacer->has_met_limit ? pacer->rate + gain_per_s * elapsed_s : pacer->rate * FIRST_GROWTH;
    pacer->rate = fmin(raised, MAX_RATE);
}

static void judge_round(Pacer *pacer, const PeerInfo *peer, const PacerContext *context) {
    const PacerRound *round = &pacer->round;
    double elapsed_s = seconds(context->now - round->began_at);
    double delivered = (double)(pacer->acknowledged - round->acknowledged_before) / elapsed_s;
    double resends = peer->resends - round->resends_before, sends = resends + round->pieces;
    pacer->loss_share += (resends - sends * pacer->loss_share) / fmax(sends, LOSS_MEMORY_PIECES);
    double rate_under_loss = fmax((double)SHARED_RATE_UNDER_LOSS / context->downloads, MIN_RATE);

    Micros queueing = round->least_delay - pacer->base_delay;
    if (queueing > QUEUE_ALLOWANCE + context->tick_length) {
        cut_rate(pacer, CUT * fmin(pacer->rate, delivered), MIN_RATE);
        /* A delay that outlasts all cuts is not of our making: the route has become longer. */
        if (pacer->rate <= MIN_RATE) pacer->base_delay += queueing / 4;
    } else if (resends > 0 && pacer->loss_share > TOLERATED_LOSS && pacer->rate > rate_under_loss) {
        cut_rate(pacer, pacer->rate * fmin(CUT, 1 - pacer->loss_share), rate_under_loss);
    } else if (round->was_held_back) {
        raise_rate(pacer, fmin(elapsed_s, 1), context->downloads);
    }
    begin_round(pacer, peer, context->now);
}

/* If acknowledgements stop, so does the download, with little left for the transport to resend. */
static int32_t pieces_that_fit_in_flight(const Pacer *pacer, Micros tick_length) {
    Micros base = pacer->base_delay == NEVER ? ASSUMED_ROUND_TRIP : pacer->base_delay;
    double limit = pacer->rate * seconds(base + base / 4 + 2 * (QUEUE_ALLOWANCE + tick_length));
    if (pacer->base_delay == NEVER) limit = fmax(limit, MAX_FIRST_BURST);
    double in_flight = fmax((double)pacer->last_piece_end - (double)pacer->acknowledged, 0);
    return (int32_t)ceil(fmax(fmin(limit, MAX_IN_FLIGHT) - in_flight, 0) / STAGE_PIECE_SIZE);
}

int32_t pacer_allow(Pacer *pacer, const PeerInfo *peer, const PacerContext *context) {
    take_acknowledgements(pacer, peer, context->now);
    Micros age = context->now - pacer->round.began_at;
    if (age >= SHORTEST_ROUND && age >= pacer->round.least_delay) judge_round(pacer, peer, context);

    /* Credit that goes unused is not saved up for a burst. */
    double most = STAGE_PIECE_SIZE + pacer->rate * seconds(context->tick_length);
    double earned = pacer->rate * seconds(context->now - pacer->updated_at);
    pacer->credit = fmax(pacer->credit, fmin(pacer->credit + earned, most));
    pacer->updated_at = context->now;

    int32_t affordable = (int32_t)(pacer->credit / STAGE_PIECE_SIZE);
    int32_t fitting = pieces_that_fit_in_flight(pacer, context->tick_length);
    pacer->round.was_held_back |= affordable < fitting;
    return int_min(affordable, fitting);
}

void pacer_note_sent(Pacer *pacer, int32_t pieces, const PeerInfo *peer) {
    pacer->queued_bytes = peer->queued_bytes;
    if (pieces == 0) return;
    pacer->credit -= pieces * STAGE_PIECE_SIZE;
    pacer->round.pieces += (uint32_t)pieces;
    pacer->last_piece_end = pacer->acknowledged + peer->queued_bytes;
    if (pacer->mark_count < PACER_MARKS)
        pacer->marks[pacer->mark_count++] = (PacerMark){pacer->last_piece_end, pacer->updated_at};
}

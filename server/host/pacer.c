#include "host/pacer.h"

#include "wire/message.h"

#include <math.h>
#include <string.h>

/* The most that downloads should add to everybody's round trip, beyond a tick. */
#define QUEUE_ALLOWANCE (20 * MILLISECOND)
#define SHORTEST_ROUND (100 * MILLISECOND)
#define TROUBLE_MEMORY (2 * SECOND)
#define PATH_MEMORY (2 * SECOND)
#define ASSUMED_ROUND_TRIP (200 * MILLISECOND)

/* Rates are in bytes a second. Those that are shared are divided among the server's downloads. */
enum {
    MIN_RATE = STAGE_PIECE_SIZE,
    MAX_RATE = 2 * 1024 * 1024,
    SHARED_FIRST_RATE = 32 * 1024,
    SHARED_RATE_UNDER_LOSS = 32 * 1024,
    SHARED_RATE_BESIDE_TROUBLED_PLAYERS = 12 * 1024,
    SHARED_GAIN_PER_S = 4 * 1024,
};

/* An ordinary map goes in one burst, so that it takes one round trip. */
enum { SHARED_FIRST_BURST = 24 * 1024, MAX_FIRST_BURST = 6 * STAGE_PIECE_SIZE };
/* A client that was in play gets no snapshots while it loads, so its burst takes their place on the
 * uplink. This is enough for a party's next stage, however many rooms change theirs at once. */
enum { FIRST_BURST_IN_PLACE_OF_SNAPSHOTS = 4 * STAGE_PIECE_SIZE };
enum { MAX_IN_FLIGHT = 32 * 1024, LOSS_MEMORY_PIECES = 32, ROUNDS_THAT_LOSS_MAY_DELAY = 4 };

static const double FIRST_GROWTH = 1.5; /* each round, until the first cut */
static const double GROWTH_PER_S = 0.1, CUT = 0.85, TOLERATED_LOSS = 0.05, HEAVY_LOSS = 0.1;

static const double STEADY_GROWTH_S = 4;

static double seconds(Micros time) {
    return (double)time / SECOND;
}

/* Those who have an offer count too, or the first to answer would start as if alone. */
static double share_of(double shared, const PacerContext *context) {
    return shared / (double)(context->uplink.downloads + context->uplink.offers);
}

static void begin_round(Pacer *pacer, Micros now) {
    pacer->round = (PacerRound){.began_at = now,
                                .least_delay = NEVER,
                                .acknowledged_before = pacer->acknowledged,
                                .resends_before = pacer->resends};
}

void pacer_start(Pacer *pacer, const PeerInfo *peer, const PacerContext *context, bool has_played) {
    double least_burst = has_played ? FIRST_BURST_IN_PLACE_OF_SNAPSHOTS : STAGE_PIECE_SIZE;
    if (!pacer->has_met_limit || context->now - pacer->updated_at > PATH_MEMORY)
        *pacer = (Pacer){
            .rate = fmax(share_of(SHARED_FIRST_RATE, context), MIN_RATE),
            .credit =
                fmax(fmin(share_of(SHARED_FIRST_BURST, context), MAX_FIRST_BURST), least_burst),
            .base_delay = NEVER,
        };
    pacer->updated_at = context->now;
    pacer->queued_bytes = peer->queued_bytes;
    pacer->last_piece_end = pacer->acknowledged;
    pacer->resends = peer->resends;
    pacer->mark_count = 0;
    begin_round(pacer, context->now);
}

/* Jitter and resends only ever add to a delay, so a round's least one shows the queue best. */
static void take_acknowledgements(Pacer *pacer, const PeerInfo *peer, Micros now) {
    if (peer->queued_bytes < pacer->queued_bytes)
        pacer->acknowledged += pacer->queued_bytes - peer->queued_bytes;
    pacer->queued_bytes = peer->queued_bytes;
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
    pacer->rate = fmin(pacer->rate, fmax(wanted, lowest));
    pacer->has_met_limit = true;
    pacer->cut_at = pacer->round.began_at;
}

static void raise_rate(Pacer *pacer, double elapsed_s, const PacerContext *context) {
    /* The longer that it has gone without a cut, the likelier that the path has become wider. */
    double uncut_s = seconds(context->now - pacer->cut_at);
    double growth_per_s = fmin(GROWTH_PER_S * fmax(uncut_s - STEADY_GROWTH_S, 1), 1);
    double gain_per_s =
        growth_per_s * pacer->rate + fmin(share_of(SHARED_GAIN_PER_S, context), pacer->rate / 2);
    double raised =
        pacer->has_met_limit ? pacer->rate + gain_per_s * elapsed_s : pacer->rate * FIRST_GROWTH;
    pacer->rate = fmin(raised, MAX_RATE);
}

/* A piece that is lost is late with no queue at all. Under loss some are still on time, though,
 * while a standing queue delays every one. The more are lost, the longer the wait for one that is
 * on time. */
static bool loss_explains_delay(const Pacer *pacer) {
    double rounds = ROUNDS_THAT_LOSS_MAY_DELAY * fmax(pacer->loss_share / HEAVY_LOSS, 1);
    return pacer->loss_share > TOLERATED_LOSS / 2 && pacer->delayed_rounds <= rounds;
}

/* A radio link loses datagrams at any rate, and slowing down does not help it. So loss cuts no
 * lower than this, as long as the path delivers about what it is given. */
static double rate_under_loss(const Pacer *pacer, const PacerContext *context) {
    return fmax(fmin(share_of(SHARED_RATE_UNDER_LOSS, context), pacer->delivery_rate / CUT),
                MIN_RATE);
}

/* The most that a download may take while the uplink itself is in trouble, or else MAX_RATE. */
static double fair_rate(const PacerContext *context) {
    const DownloadShare *uplink = &context->uplink;
    double mean = (double)uplink->rate / (double)uplink->downloads;
    if (uplink->troubled_players >= 2 && 3 * uplink->troubled_players >= uplink->players)
        return fmax(CUT * mean, share_of(SHARED_RATE_BESIDE_TROUBLED_PLAYERS, context));
    if (uplink->troubled_downloads >= 3 && 3 * uplink->troubled_downloads >= uplink->downloads)
        return mean / CUT;
    return MAX_RATE;
}

static void judge_round(Pacer *pacer, const PacerContext *context) {
    const PacerRound *round = &pacer->round;
    double elapsed_s = seconds(context->now - round->began_at);
    double delivered = (double)(pacer->acknowledged - round->acknowledged_before);
    pacer->delivery_rate += (delivered - pacer->delivery_rate * elapsed_s) / fmax(elapsed_s, 1);
    double resends = pacer->resends - round->resends_before, sends = resends + round->pieces;
    pacer->loss_share += (resends - sends * pacer->loss_share) / fmax(sends, LOSS_MEMORY_PIECES);

    /* A piece that has almost arrived counts too, or a short round would find a slow link dead. */
    double carried = (delivered + STAGE_PIECE_SIZE) / elapsed_s;
    /* A lost piece holds back the acknowledgement of all behind it, so one round says too little.
     */
    if (resends > 0) carried = fmax(carried, pacer->delivery_rate);
    Micros queueing = round->least_delay - pacer->base_delay;
    double lowest = rate_under_loss(pacer, context), fair = fair_rate(context);
    bool is_delayed = queueing > QUEUE_ALLOWANCE + context->tick_length;
    pacer->delayed_rounds = is_delayed ? pacer->delayed_rounds + 1 : 0;
    if (is_delayed) pacer->troubled_until = context->now + TROUBLE_MEMORY;
    if (is_delayed && !loss_explains_delay(pacer)) lowest = MIN_RATE;

    if (pacer->rate > fair) {
        cut_rate(pacer, fmax(fair, pacer->rate / 2), MIN_RATE);
    } else if (is_delayed && pacer->rate > lowest) {
        cut_rate(pacer, CUT * fmin(pacer->rate, carried), lowest);
    } else if (is_delayed && lowest <= MIN_RATE) {
        /* A delay that outlasts all cuts is not of our making: the route has become longer. */
        pacer->base_delay += queueing / 4;
    } else if (resends > 0 && pacer->loss_share > TOLERATED_LOSS && pacer->rate > lowest) {
        cut_rate(pacer, fmin(pacer->rate * fmin(CUT, 1 - pacer->loss_share), carried), lowest);
    } else if (round->was_held_back) {
        raise_rate(pacer, fmin(elapsed_s, 1), context);
    }
    begin_round(pacer, context->now);
}

/* If acknowledgements stop, so does the download, with little left for the transport to resend. */
static int32_t pieces_that_fit_in_flight(const Pacer *pacer, Micros tick_length) {
    Micros base = pacer->base_delay == NEVER ? ASSUMED_ROUND_TRIP : pacer->base_delay;
    double limit = pacer->rate * seconds(base + base / 4 + 2 * (QUEUE_ALLOWANCE + tick_length));
    /* A link that needs resends before it has been measured may be very slow. */
    if (pacer->base_delay == NEVER)
        limit = pacer->updated_at < pacer->troubled_until ? STAGE_PIECE_SIZE : MAX_FIRST_BURST;
    limit = fmin(limit, MAX_FIRST_BURST + (double)pacer->acknowledged / 2);
    double in_flight = fmax((double)pacer->last_piece_end - (double)pacer->acknowledged, 0);
    return (int32_t)ceil(fmax(fmin(limit, MAX_IN_FLIGHT) - in_flight, 0) / STAGE_PIECE_SIZE);
}

int32_t pacer_allow(Pacer *pacer, const PeerInfo *peer, const PacerContext *context) {
    take_acknowledgements(pacer, peer, context->now);
    if (peer->resends != pacer->resends) pacer->troubled_until = context->now + TROUBLE_MEMORY;
    pacer->resends = peer->resends;
    Micros age = context->now - pacer->round.began_at;
    if (age >= SHORTEST_ROUND && age >= pacer->round.least_delay) judge_round(pacer, context);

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
    bool are_full = peer->queued_bytes >= pacer->queued_bytes + (size_t)pieces * STAGE_PIECE_SIZE;
    pacer->queued_bytes = peer->queued_bytes;
    if (pieces == 0) return;
    pacer->credit -= pieces * STAGE_PIECE_SIZE;
    pacer->round.pieces += (uint32_t)pieces;
    pacer->last_piece_end = pacer->acknowledged + peer->queued_bytes;
    /* A short piece crosses a slow link sooner, and would make all the full ones seem delayed. */
    if (!are_full || pacer->mark_count == PACER_MARKS) return;
    /* The first piece is timed, as the others have to wait for it. */
    uint64_t others = (uint64_t)(pieces - 1) * STAGE_PIECE_SIZE;
    uint64_t first_end =
        pacer->acknowledged + (others < peer->queued_bytes ? peer->queued_bytes - others : 1);
    pacer->marks[pacer->mark_count++] = (PacerMark){first_end, pacer->updated_at};
}

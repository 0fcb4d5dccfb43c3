#include "host/kick_vote.h"

#include "base/text.h"
#include "host/chat.h"
#include "host/discipline.h"

#define VOTE_TIME (30 * SECOND)
enum { FEWEST_VOTES = 2 };
static const Rate CALL_RATE = {.interval = 120 * SECOND, .burst = 1};

static int32_t votes_needed(const KickVote *vote) {
    return int_max(vote->voter_count / 2 + 1, FEWEST_VOTES);
}

static Voter *voter_of(KickVote *vote, const Couch *couch) {
    IpKey address = ip_key(couch->address.ip);
    for (int32_t i = 0; i < vote->voter_count; i++)
        if (ip_key_equal(vote->voters[i].address, address)) return &vote->voters[i];
    return NULL;
}

/* Those who are idle become spectators, so leaving spectators out keeps a majority within reach. */
static void enrol_voters(KickVote *vote, const Seating *seating, const Couch *accused) {
    vote->yes = vote->no = vote->voter_count = 0;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const Couch *couch = seating->couch_of[slot];
        if (!couch || !couch->connection ||
            live_match_card(seating->live, slot)->role == ROLE_SPECTATOR)
            continue;
        IpKey address = ip_key(couch->address.ip);
        if (!ip_key_equal(address, ip_key(accused->address.ip)) && !voter_of(vote, couch))
            vote->voters[vote->voter_count++] = (Voter){.address = address};
    }
}

/* Returns NULL if the vote may go ahead. */
static const char *objection(KickVote *vote, Seating *seating, const Couch *caller,
                             const Couch *accused, Micros now) {
    if (vote->is_open) return "Another vote is going on.";
    if (accused->is_moderator || accused->is_owner || seating_runs_the_game(seating, accused))
        return "A moderator, the host and the room's owner cannot be voted out.";
    enrol_voters(vote, seating, accused);
    if (vote->voter_count < FEWEST_VOTES)
        return "A vote needs players at two other addresses than that player's.";
    if (!voter_of(vote, caller))
        return "Spectators, and those at that player's address, have no vote.";
    AddressLimits *limits =
        address_limits_find(&seating->commons->addresses, caller->address.ip, now);
    if (!rate_limit_take(&limits->votes_called, CALL_RATE, now))
        return "Your address can call one vote every two minutes.";
    return NULL;
}

void kick_vote_call(KickVote *vote, Seating *seating, const Couch *caller, const Couch *accused,
                    int32_t slot, Micros now) {
    const char *refusal = objection(vote, seating, caller, accused, now);
    if (refusal) {
        connection_notify(caller->connection, refusal);
        return;
    }
    vote->is_open = true;
    vote->accused = seating_person(seating, accused, slot);
    vote->ends_at = now + VOTE_TIME;
    int32_t caller_slot = couch_first_slot(caller);
    seating_report_order(seating, caller, "call_vote", &vote->accused);
    chat_tell_all(seating, "%s calls a vote to kick %s.",
                  live_match_card(seating->live, caller_slot)->name, vote->accused.name);
    chat_tell_all(seating, "Say /yes or /no, or vote under Players in the menu.");
    kick_vote_cast(vote, seating, caller, true);
}

void kick_vote_cast(KickVote *vote, Seating *seating, const Couch *couch, bool yes) {
    Voter *voter = vote->is_open ? voter_of(vote, couch) : NULL;
    if (!voter || voter->has_voted) {
        connection_notify(couch->connection, voter           ? "Your address has voted already."
                                             : vote->is_open ? "You have no say in this vote."
                                                             : "No vote is going on.");
        return;
    }
    voter->has_voted = true;
    *(yes ? &vote->yes : &vote->no) += 1;
    chat_tell_all(seating, "Kick %s? %d for, %d against, %d needed.", vote->accused.name,
                  (int)vote->yes, (int)vote->no, (int)votes_needed(vote));
}

void kick_vote_settle(KickVote *vote, Seating *seating, Micros now) {
    bool has_passed = vote->yes >= votes_needed(vote);
    bool can_pass = now < vote->ends_at && vote->voter_count - vote->no >= votes_needed(vote);
    if (!vote->is_open || (can_pass && !has_passed)) return;
    vote->is_open = false;
    const char *outcome = has_passed ? "passed" : "failed";
    seating_report(seating, (HostEvent){.kind = HOST_VOTE_ENDED,
                                        .slot = NO_SLOT,
                                        .other_name = vote->accused.name,
                                        .other_id = vote->accused.id,
                                        .text = outcome});
    if (has_passed)
        discipline_kick_from_room(seating, &vote->accused, "The other players voted to kick you.",
                                  vote->ends_at - VOTE_TIME, now);
    chat_tell_all(seating, "The vote to kick %s has %s.", vote->accused.name, outcome);
}

void kick_vote_show(KickVote *vote, const Couch *couch, ShownVote *shown) {
    if (!vote->is_open) return;
    const Voter *voter = voter_of(vote, couch);
    shown->is_open = true;
    shown->may_vote = voter && !voter->has_voted;
    shown->yes = vote->yes;
    shown->needed = votes_needed(vote);
    text_copy(shown->name, sizeof shown->name, vote->accused.name);
}

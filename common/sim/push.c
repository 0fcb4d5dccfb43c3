#include "sim/push.h"

#include "sim/fit.h"
#include "sim/push_table.h"

enum { NONE = -1 };

typedef struct {
    Crowd crowd;
    Link pair; /* its two members, while it has only two */
    PushVerdict verdict;
    int32_t parent;              /* the group that it joined, or itself */
    int32_t first_end, last_end; /* the list of its ends of contacts */
    int32_t judged_round;
} Group;

/* The groups are a union-find forest, indexed by rank. Contact c has two ends: 2c at its left body,
 * and 2c + 1 at its right. A group lists its ends so that a round of merging looks only at the
 * groups that the last one changed. */
typedef struct {
    const Lineup *lineup;
    Group groups[WORLD_MAX_BODIES];
    int32_t next_end[2 * LINEUP_MAX_LINKS];
    int32_t closing[2 * LINEUP_MAX_LINKS]; /* the contacts to merge in the next round */
    int32_t closing_count;
} Merger;

static Group *group_of(Merger *merger, const Mover *mover) {
    Group *groups = merger->groups;
    int32_t at = mover->rank;
    while (groups[at].parent != at) at = groups[at].parent = groups[groups[at].parent].parent;
    return &groups[at];
}

/* A ledge that the body can be lifted onto is no wall. */
static bool is_walled(const Grid *grid, const Mover *mover, int32_t side) {
    return mover_is_flush(mover, side) && mover_ledge_lift(grid, mover, side) == 0;
}

static Contender contender(const Grid *grid, const Mover *mover, int32_t back_side) {
    const Body *body = mover->body;
    unsigned gait = mover->airborne ? GAIT_AIR : GAIT_WALK;
    if (body->action == ACTION_BACKSTEP) gait |= GAIT_BACKSTEP;
    if (body_is_dashing(body)) gait = GAIT_DASH;
    return (Contender){body->vx, gait, is_walled(grid, mover, back_side)};
}

static PushVerdict judge(const Grid *grid, const Group *group) {
    if (group->crowd.members > 2) return (PushVerdict){ROW_CROWD, crowd_speed(&group->crowd)};
    return push_table_judge(contender(grid, group->pair.left, -1),
                            contender(grid, group->pair.right, 1));
}

static void append_ends(Merger *merger, Group *group, int32_t first, int32_t last) {
    if (first == NONE) return;
    if (group->first_end == NONE)
        group->first_end = first;
    else
        merger->next_end[group->last_end] = first;
    group->last_end = last;
    merger->next_end[last] = NONE;
}

static void start_group(Merger *merger, Mover *mover) {
    const Body *body = mover->body;
    bool stuck = body->vx != 0 && is_walled(merger->lineup->grid, mover, int_sign(body->vx));
    Group *group = &merger->groups[mover->rank];
    group->crowd = crowd_of_one(body->vx, body_is_dashing(body), mover->airborne);
    group->verdict = (PushVerdict){ROW_NONE, stuck ? 0 : body->vx};
    group->parent = mover->rank;
    group->first_end = NONE;
    group->judged_round = 0;
}

static void add_end(Merger *merger, Mover *mover, int32_t end) {
    Group *group = &merger->groups[mover->rank];
    if (group->parent == NONE) start_group(merger, mover);
    append_ends(merger, group, end, end);
}

/* A contact is closing when its two groups, at their speeds, would move into each other. */
static void note_if_closing(Merger *merger, int32_t contact, const Group *left,
                            const Group *right) {
    if (left->verdict.speed > right->verdict.speed)
        merger->closing[merger->closing_count++] = contact;
}

/* Bodies that touch nobody get no group. */
static void start_groups(Merger *merger) {
    const Lineup *lineup = merger->lineup;
    for (int32_t i = 0; i < lineup->count; i++) merger->groups[i].parent = NONE;
    for (int32_t contact = 0; contact < lineup->contacts.count; contact++) {
        Link link = lineup->contacts.at[contact];
        add_end(merger, link.left, 2 * contact);
        add_end(merger, link.right, 2 * contact + 1);
        note_if_closing(merger, contact, &merger->groups[link.left->rank],
                        &merger->groups[link.right->rank]);
    }
}

static void join(Merger *merger, Link contact) {
    Group *group = group_of(merger, contact.left);
    Group *other = group_of(merger, contact.right);
    if (group == other) return;
    crowd_join(&group->crowd, &other->crowd);
    group->pair = contact;
    append_ends(merger, group, other->first_end, other->last_end);
    other->parent = group->parent;
}

/* Queues the group's closing contacts for the next round, and drops those between its members. */
static void review_contacts(Merger *merger, Group *group) {
    int32_t end = group->first_end;
    group->first_end = NONE;
    while (end != NONE) {
        int32_t next = merger->next_end[end];
        const Group *left = group_of(merger, merger->lineup->contacts.at[end / 2].left);
        const Group *right = group_of(merger, merger->lineup->contacts.at[end / 2].right);
        if (left != right) {
            append_ends(merger, group, end, end);
            note_if_closing(merger, end / 2, left, right);
        }
        end = next;
    }
}

/* All closing contacts merge at once, so that neither side nor slot comes first. */
static void merge_round(Merger *merger, int32_t round) {
    for (int32_t i = 0; i < merger->closing_count; i++)
        join(merger, merger->lineup->contacts.at[merger->closing[i]]);

    Group *changed[WORLD_MAX_BODIES];
    int32_t changed_count = 0;
    for (int32_t i = 0; i < merger->closing_count; i++) {
        Group *group = group_of(merger, merger->lineup->contacts.at[merger->closing[i]].left);
        if (group->judged_round == round) continue;
        group->judged_round = round;
        group->verdict = judge(merger->lineup->grid, group);
        changed[changed_count++] = group;
    }
    merger->closing_count = 0;
    for (int32_t i = 0; i < changed_count; i++) review_contacts(merger, changed[i]);
}

/* Gives the members of each group its speed as their wish. Returns whether there is any group. */
static bool form_groups(const Lineup *lineup) {
    Merger merger;
    merger.lineup = lineup;
    merger.closing_count = 0;
    start_groups(&merger);
    if (merger.closing_count == 0) return false;
    for (int32_t round = 1; merger.closing_count > 0; round++) merge_round(&merger, round);

    for (int32_t i = 0; i < lineup->count; i++) {
        Mover *mover = lineup->movers[i];
        if (merger.groups[i].parent == NONE) continue;
        const Group *group = group_of(&merger, mover);
        if (group->crowd.members == 1) continue;
        mover->group = (int16_t)group->parent;
        mover->wish = group->verdict.speed;
        mover->report->row = (uint8_t)group->verdict.row;
    }
    return true;
}

/* Which of two bodies gets the credit for a push toward `side`: a dasher, or else the nearer. */
static const Mover *likelier_pusher(const Mover *a, const Mover *b, int32_t side) {
    if (!a || !b) return a ? a : b;
    if (body_is_dashing(a->body) != body_is_dashing(b->body))
        return body_is_dashing(a->body) ? a : b;
    return side * a->rank > side * b->rank ? a : b;
}

static void find_pushers(const Links *contacts, int32_t side) {
    for (int32_t i = 0; i < contacts->count; i++) {
        Hop hop = links_hop(contacts, i, side);
        if (hop.behind->group != hop.ahead->group) continue;
        if (side * hop.behind->move <= 0 || side * hop.ahead->move <= 0) continue;
        const Mover *pusher = hop.behind->pusher;
        if (side * hop.behind->body->vx > 0) pusher = likelier_pusher(pusher, hop.behind, side);
        hop.ahead->pusher = likelier_pusher(hop.ahead->pusher, pusher, side);
    }
}

void push_plan(Lineup *lineup, bool pushing) {
    for (int32_t i = 0; i < lineup->count; i++) {
        Mover *mover = lineup->movers[i];
        mover->group = mover->rank;
        mover->wish = mover->unaided = mover->body->vx;
        mover->pusher = NULL;
        mover->report->row = ROW_NONE;
    }
    bool any_group = pushing && lineup->contacts.count > 0 && form_groups(lineup);
    fit_moves(lineup);
    if (!any_group) return;
    find_pushers(&lineup->contacts, -1);
    find_pushers(&lineup->contacts, 1);
}

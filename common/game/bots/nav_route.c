#include "game/bots/nav_route.h"

#include "game/bots/nav_links.h"

enum { MOST_EXPANDED = 512, FRONTIER_SIZE = 256, LEAP_RISK_TICKS = 20 };

typedef struct {
    Nav *nav;
    const Ledge *goal;
    Extent standing;
    Fixed speed;
    int32_t size;
    int32_t frontier[FRONTIER_SIZE], estimates[FRONTIER_SIZE];
} Search;

static int32_t ticks_to_goal(const Search *search, const Ledge *ledge) {
    const Ledge *goal = search->goal;
    Fixed across = int_abs(ledge->left + ledge->right - goal->left - goal->right) / 2;
    return (across + int_abs(ledge->y - goal->y)) / search->speed;
}

static void reach(Search *search, int32_t index, Visit visit) {
    Nav *nav = search->nav;
    const Ledge *ledge = &nav->ledges[index];
    Visit *known = &nav->visits[index];
    if (known->search == nav->search && known->ticks <= visit.ticks) return;
    if (search->size == FRONTIER_SIZE) return;
    *known = visit;
    known->search = nav->search;
    search->frontier[search->size] = index;
    search->estimates[search->size++] = visit.ticks + ticks_to_goal(search, ledge);
}

static int32_t take_best(Search *search) {
    int32_t best = 0;
    for (int32_t i = 1; i < search->size; i++)
        if (search->estimates[i] < search->estimates[best]) best = i;
    int32_t index = search->frontier[best];
    search->size--;
    search->frontier[best] = search->frontier[search->size];
    search->estimates[best] = search->estimates[search->size];
    return index;
}

static Visit walk_to(const Search *search, Visit visit, Fixed x) {
    visit.ticks += int_abs(x - visit.x) / search->speed;
    visit.x = x;
    return visit;
}

static void expand(Search *search, int32_t index) {
    Nav *nav = search->nav;
    nav_learn(nav, index);
    const Ledge *ledge = &nav->ledges[index];
    Visit here = nav->visits[index];
    if (ledge->left > ledge->floor_left)
        reach(search, index - 1, walk_to(search, here, ledge->left));
    if (ledge->right < ledge->floor_right && index + 1 < nav->ledge_count)
        reach(search, index + 1, walk_to(search, here, ledge->right));
    for (int32_t i = ledge->first_link; i < ledge->first_link + ledge->link_count; i++) {
        const NavLink *link = &nav->links[i];
        if (!ledge_is_within(&nav->ledges[link->to], search->standing)) continue;
        Visit landed = walk_to(search, here, link->from_x);
        landed.ticks += link->ticks + LEAP_RISK_TICKS;
        landed.x = link->leap.x;
        if (landed.first_link == NO_LINK) landed.first_link = i;
        reach(search, link->to, landed);
    }
}

static const NavLink *first_link_to(const Nav *nav, int32_t ledge) {
    int32_t link = nav->visits[ledge].first_link;
    return link == NO_LINK ? NULL : &nav->links[link];
}

const NavLink *nav_route(Nav *nav, int32_t from, Fixed from_x, int32_t to, Extent standing) {
    Search search;
    search.nav = nav;
    search.goal = &nav->ledges[to];
    search.standing = standing;
    search.speed = int_max(nav->world.tuning.walk_speed, FIXED_ONE);
    search.size = 0;
    nav_make_room_for_links(nav);
    nav->search++;
    reach(&search, from, (Visit){.x = from_x, .first_link = NO_LINK});
    int32_t nearest = from, nearest_ticks = INT32_MAX;
    for (int32_t expanded = 0; expanded < MOST_EXPANDED && search.size > 0; expanded++) {
        int32_t index = take_best(&search);
        const Ledge *ledge = &nav->ledges[index];
        if (ledges_share_floor(ledge, search.goal)) return first_link_to(nav, index);
        int32_t ticks = ticks_to_goal(&search, ledge);
        if (!ledge->bounces && ticks < nearest_ticks) {
            nearest = index;
            nearest_ticks = ticks;
        }
        expand(&search, index);
        nav->steps_left--;
    }
    return first_link_to(nav, nearest);
}

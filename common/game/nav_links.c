/* nav_links.c: finding out by trial which ledges can be reached from a ledge. */
#include "game/nav.h"
#include "game/terrain.h"

enum { NEIGHBOURS_TRIED = 14 };

static const Extent EVERYWHERE = {-BODY_MAX_COORDINATE, BODY_MAX_COORDINATE};

/* Just clear of one end of a floor. */
static Fixed x_beside(const Nav *nav, const Ledge *ledge, int32_t side) {
    Fixed clearance = nav->world.tuning.body_width * 3 / 4;
    return side < 0 ? ledge->floor_left - clearance : ledge->floor_right + clearance;
}

static Fixed x_on(const Nav *nav, const Ledge *ledge, Fixed x) {
    Fixed margin = nav->world.tuning.body_width / 2;
    return nav_safe_x(nav, ledge, EVERYWHERE, int_clamp(x, ledge->left, ledge->right), margin);
}

Leap nav_leap_to(const Nav *nav, const Ledge *ledge, Extent standing, Fixed x, Fixed from_y) {
    Leap leap = {
        .x = nav_safe_x(nav, ledge, standing, x, nav->world.tuning.body_width * 3 / 2),
        .y = ledge->y,
        .floor_left = int_max(ledge->floor_left, standing.left),
        .floor_right = int_min(ledge->floor_right, standing.right),
    };
    if (from_y > ledge->y && !ledge->one_way) {
        bool left_is_nearer = x - leap.floor_left < leap.floor_right - x;
        Ledge remains = {.floor_left = leap.floor_left, .floor_right = leap.floor_right};
        leap.via = VIA_RISING;
        leap.via_x = x_beside(nav, &remains, left_is_nearer ? -1 : 1);
        leap.via_y = ledge->y + nav->world.tuning.ledge_step;
    }
    return leap;
}

int32_t nav_try(Nav *nav, const World *world, Body *body, const Leap *leap) {
    int32_t steps = 0;
    bool landed = leap_try(world, body, leap, &steps);
    nav->steps_left -= steps;
    return landed ? nav_ledge_below(nav, body, 0) : NO_LEDGE;
}

static bool has_link_to(const Ledge *from, int32_t to) {
    for (int32_t i = 0; i < from->link_count; i++)
        if (from->links[i].to == to) return true;
    return false;
}

/* Keeps the leap as a link to wherever it ends. Returns whether that is the floor it was for. */
static bool try_link(Nav *nav, Ledge *from, Fixed from_x, Leap leap) {
    const World *world = &nav->world;
    const Tuning *tuning = &world->tuning;
    Body body = {
        .present = true,
        .x = from_x - tuning->body_width / 2,
        .y = from->y - tuning->body_height,
        .vy = from->bounces ? -tuning->spring_speed : 0,
        .grounded = !from->bounces,
    };
    if (!world_has_room(world, body.x, body.y)) return false;
    int32_t steps_before = nav->steps_left;
    int32_t to = nav_try(nav, world, &body, &leap);
    if (to == NO_LEDGE || ledges_share_floor(from, &nav->ledges[to])) return false;
    if (from->link_count < LEDGE_MAX_LINKS && !has_link_to(from, to))
        from->links[from->link_count++] =
            (NavLink){from_x, (int16_t)to, (int16_t)(steps_before - nav->steps_left), leap};
    return nav->ledges[to].y == leap.y && nav->ledges[to].floor_left == leap.floor_left;
}

static Leap leap_between(const Nav *nav, const Ledge *from, const Ledge *to, Fixed x) {
    return nav_leap_to(nav, to, EVERYWHERE, int_clamp(x, to->left, to->right), from->y);
}

static bool try_straight(Nav *nav, Ledge *from, const Ledge *to) {
    Fixed middle = (int_max(from->left, to->left) + int_min(from->right, to->right)) / 2;
    Fixed from_x = x_on(nav, from, middle);
    bool overlaps = from->left < to->right && to->left < from->right;
    Leap leap = leap_between(nav, from, to, from_x);
    if (overlaps && to->y < from->y && !to->one_way) return false;
    if (overlaps && to->y > from->y) {
        if (!from->one_way) return false;
        leap.takeoff = TAKEOFF_DROP;
    }
    return try_link(nav, from, from_x, leap);
}

static bool try_up_round(Nav *nav, Ledge *from, const Ledge *to, int32_t side) {
    if (side < 0 ? to->left != to->floor_left : to->right != to->floor_right) return false;
    Fixed beside = x_beside(nav, to, side);
    Fixed from_x = x_on(nav, from, beside + side * nav->world.tuning.body_width / 2);
    return try_link(nav, from, from_x, leap_between(nav, from, to, beside));
}

static bool try_down_round(Nav *nav, Ledge *from, const Ledge *to, int32_t side) {
    if (side < 0 ? from->left != from->floor_left : from->right != from->floor_right) return false;
    Fixed beside = x_beside(nav, from, side);
    Leap leap = leap_between(nav, from, to, beside);
    leap.via = VIA_SINKING;
    leap.via_x = beside;
    leap.via_y = from->y + nav->world.tuning.body_height;
    leap.takeoff =
        (side < 0 ? from->walled_left : from->walled_right) ? TAKEOFF_JUMP : TAKEOFF_WALK;
    return try_link(nav, from, x_on(nav, from, beside), leap);
}

static void try_neighbour(Nav *nav, Ledge *from, const Ledge *to) {
    if (try_straight(nav, from, to) || to->y == from->y) return;
    int32_t toward = to->left + to->right < from->left + from->right ? -1 : 1;
    if (to->y > from->y) {
        if (!try_down_round(nav, from, to, toward)) try_down_round(nav, from, to, -toward);
    } else if (!to->one_way && !try_up_round(nav, from, to, -toward)) {
        try_up_round(nav, from, to, toward);
    }
}

void nav_learn(Nav *nav, int32_t ledge) {
    Ledge *from = &nav->ledges[ledge];
    if (from->learned || nav->steps_left <= 0) return;
    from->learned = true;
    int32_t near[NEIGHBOURS_TRIED];
    int32_t count =
        nav_ledges_near(nav, (Extent){from->left, from->right}, from->y, near, NEIGHBOURS_TRIED);
    for (int32_t i = 0; i < count && from->link_count < LEDGE_MAX_LINKS; i++) {
        const Ledge *to = &nav->ledges[near[i]];
        if (!ledges_share_floor(from, to) && !has_link_to(from, near[i]))
            try_neighbour(nav, from, to);
    }
}

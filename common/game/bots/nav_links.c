#include "game/bots/nav_links.h"

#include "game/terrain.h"

enum { NEIGHBOURS_TRIED = 14, LONGEST_RUN_UP_TILES = 8, DISTRUST_TICKS = 60 };

static const Extent EVERYWHERE = {-BODY_MAX_COORDINATE, BODY_MAX_COORDINATE};

/* Just clear of one end of a floor. */
static Fixed x_beside(const Nav *nav, const Ledge *ledge, int32_t side) {
    Fixed clearance = nav->world.tuning.body_width * 3 / 4;
    return side < 0 ? ledge->floor_left - clearance : ledge->floor_right + clearance;
}

static FloorEnd end_toward(const Ledge *ledge, int32_t side) {
    return side < 0 ? ledge->left_end : ledge->right_end;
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

static bool has_link_to(const Nav *nav, const Ledge *from, int32_t to) {
    for (int32_t i = 0; i < from->link_count; i++)
        if (nav->links[from->first_link + i].to == to) return true;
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
    if (from->link_count < LEDGE_MAX_LINKS && !has_link_to(nav, from, to)) {
        from->link_count++;
        nav->links[nav->link_count++] =
            (NavLink){from_x, (uint16_t)(from - nav->ledges), (uint16_t)to,
                      (uint16_t)(steps_before - nav->steps_left), leap};
    }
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

static bool try_hurdle(Nav *nav, Ledge *from, const Ledge *to, int32_t side) {
    if (end_toward(from, side) != END_SPIKES && end_toward(to, -side) != END_SPIKES) return false;
    Fixed from_x = x_on(nav, from, side < 0 ? from->left : from->right);
    Leap leap = leap_between(nav, from, to, from_x);
    leap.via = VIA_HURDLE;
    leap.via_x = from_x;
    leap.via_y = int_min(from->y, to->y) - nav->world.tuning.tile_size;
    return try_link(nav, from, from_x, leap);
}

static bool try_running(Nav *nav, Ledge *from, const Ledge *to, int32_t side) {
    const Tuning *tuning = &nav->world.tuning;
    if (from->bounces || end_toward(from, side) != END_DROP) return false;
    int64_t to_top_speed =
        (int64_t)tuning->walk_speed * tuning->walk_speed / int_max(2 * tuning->walk_accel, 1);
    Fixed longest = LONGEST_RUN_UP_TILES * tuning->tile_size;
    Fixed run_up = to_top_speed < longest ? (Fixed)to_top_speed : longest;
    Fixed brink = side < 0 ? from->left : from->right;
    Leap leap = leap_between(nav, from, to, brink);
    leap.takeoff = TAKEOFF_RUN;
    leap.jump_x = brink;
    if (leap.via == VIA_RISING) leap.via = VIA_NONE;
    return try_link(nav, from, x_on(nav, from, brink - side * (run_up + tuning->body_width)), leap);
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
    leap.takeoff = end_toward(from, side) == END_DROP ? TAKEOFF_WALK : TAKEOFF_JUMP;
    return try_link(nav, from, x_on(nav, from, beside), leap);
}

static bool try_round(Nav *nav, Ledge *from, const Ledge *to, int32_t toward) {
    if (to->y > from->y)
        return try_down_round(nav, from, to, toward) || try_down_round(nav, from, to, -toward);
    return to->y < from->y && !to->one_way &&
           (try_up_round(nav, from, to, -toward) || try_up_round(nav, from, to, toward));
}

static void try_neighbour(Nav *nav, Ledge *from, const Ledge *to) {
    int32_t toward = to->left + to->right < from->left + from->right ? -1 : 1;
    if (try_straight(nav, from, to) || try_round(nav, from, to, toward)) return;
    bool is_aside = to->left >= from->right || to->right <= from->left;
    if (is_aside && !try_hurdle(nav, from, to, toward)) try_running(nav, from, to, toward);
}

void nav_distrust(Nav *nav, const NavLink *link) {
    const Ledge *from = &nav->ledges[link->from];
    for (int32_t i = 0; i < from->link_count; i++) {
        NavLink *known = &nav->links[from->first_link + i];
        if (known->to == link->to)
            known->ticks = (uint16_t)int_min(known->ticks + DISTRUST_TICKS, UINT16_MAX);
    }
}

static bool has_room_for_links(const Nav *nav) {
    return nav->link_count + LEDGE_MAX_LINKS <= nav->link_capacity;
}

void nav_make_room_for_links(Nav *nav) {
    if (has_room_for_links(nav)) return;
    nav->link_count = 0;
    for (int32_t i = 0; i < nav->ledge_count; i++) {
        nav->ledges[i].learned = false;
        nav->ledges[i].link_count = 0;
    }
}

void nav_learn(Nav *nav, int32_t ledge) {
    Ledge *from = &nav->ledges[ledge];
    if (from->learned || nav->steps_left <= 0 || !has_room_for_links(nav)) return;
    from->learned = true;
    from->first_link = (uint16_t)nav->link_count;
    int32_t near[NEIGHBOURS_TRIED];
    int32_t count =
        nav_ledges_near(nav, (Extent){from->left, from->right}, from->y, near, NEIGHBOURS_TRIED);
    for (int32_t i = 0; i < count && from->link_count < LEDGE_MAX_LINKS; i++) {
        const Ledge *to = &nav->ledges[near[i]];
        if (!ledges_share_floor(from, to) && !has_link_to(nav, from, near[i]))
            try_neighbour(nav, from, to);
    }
}

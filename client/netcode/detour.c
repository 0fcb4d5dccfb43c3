#include "netcode/detour.h"

enum { PROBE = FIXED_ONE, LONGEST_WALL_TILES = 4 };

static Place moved(Place place, int axis, Fixed by) {
    place.at[axis] += by;
    return place;
}

static Place slid(const World *world, Place place, int axis, Fixed goal) {
    Fixed clear = 0, blocked = goal - place.at[axis];
    if (place_has_room(world, moved(place, axis, blocked))) clear = blocked;
    while (int_abs(blocked - clear) > 1) {
        Fixed middle = clear + (blocked - clear) / 2;
        if (place_has_room(world, moved(place, axis, middle)))
            clear = middle;
        else
            blocked = middle;
    }
    return moved(place, axis, clear);
}

/* A wall blocks the step `ahead` along `axis`. Returns the signed distance along that wall to its
 * nearer end, or 0 if neither end is near. */
static Fixed way_round(const World *world, Place from, int axis, Fixed ahead) {
    bool is_open[2] = {true, true};
    for (Fixed far = PROBE; far <= LONGEST_WALL_TILES * world->tuning.tile_size; far += PROBE) {
        for (int side = 0; side < 2; side++) {
            Fixed across = side ? far : -far;
            Place beside = moved(from, !axis, across);
            is_open[side] = is_open[side] && place_has_room(world, beside);
            if (is_open[side] && place_has_room(world, moved(beside, axis, ahead))) return across;
        }
    }
    return 0;
}

Place detour_step(const World *world, Place from, Place wanted, Place home, Fixed step) {
    /* From under a floor the height comes first, or the steps of an overhang would turn it back. */
    Fixed rise = from.at[1] - home.at[1];
    int axis = rise > world->tuning.body_height || int_abs(rise) > int_abs(home.at[0] - from.at[0]);
    Fixed ahead = int_clamp(home.at[axis] - from.at[axis], -PROBE, PROBE);
    bool is_barred = !place_has_room(world, moved(from, axis, ahead));
    Fixed across = is_barred ? way_round(world, from, axis, ahead) : 0;
    if (across != 0) return moved(from, !axis, int_clamp(across, -step, step));
    return slid(world, slid(world, from, axis, wanted.at[axis]), !axis, wanted.at[!axis]);
}

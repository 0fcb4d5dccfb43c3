#include "sim/dead_reckoning.h"

#include "sim/drive.h"

Body dead_reckon(Body body, const Input *inputs, int32_t count, const Tuning *tuning, Flow flow) {
    static const TileMap NO_TILES;
    if (flow == FLOW_PAUSED) return body;
    Grid grid = grid_make(&NO_TILES, tuning);
    for (int32_t i = 0; i < count; i++) {
        Fixed vx = body.vx;
        drive_body(&grid, &body, inputs[i], flow == FLOW_HELD);
        if (body.is_slime) body.vx = vx;
        if (body.vy < 0) body.grounded = false;
        if (body.grounded) body.vy = 0;
        body.x += body.vx;
        body.y += body.vy;
    }
    return body;
}

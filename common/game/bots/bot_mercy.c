#include "game/bots/bot_mercy.h"

/* A dash throws its victim about twice as far as it runs itself, and the victim pushes too. */
enum { THROWN_REACHES = 3, LANE_HEIGHTS = 3 };

Input bot_show_mercy(const BotWorld *bot_world, int32_t slot, Input input) {
    const Tuning *tuning = &bot_world->world->tuning;
    const Body *body = &bot_world->world->bodies[slot];
    int32_t facing = input.move ? int_sign(input.move) : body->faces_left ? -1 : 1;
    int64_t dash_reach = (int64_t)tuning->dash_ticks * tuning->dash_speed;
    int64_t backstep_reach = (int64_t)tuning->backstep_ticks * tuning->backstep_speed;
    for (int32_t i = 0; i < bot_world->spared_count; i++) {
        const Body *spared = &bot_world->world->bodies[bot_world->spared[i]];
        Fixed rise = int_abs(spared->y - body->y);
        if (rise >= LANE_HEIGHTS * tuning->body_height) continue;
        Fixed gap = int_abs(spared->x - body->x) - tuning->body_width;
        bool is_ahead = facing * (spared->x - body->x) >= 0;
        if (is_ahead && gap < THROWN_REACHES * dash_reach) input.buttons &= (uint8_t)~BUTTON_DASH;
        if (!is_ahead && gap < backstep_reach) input.buttons &= (uint8_t)~BUTTON_BACKSTEP;
        /* With this much room, it does not push another bot into the newcomer either. */
        if (is_ahead && gap < 2 * tuning->body_width && rise < tuning->body_height) input.move = 0;
    }
    /* A step whose move was dropped would go the way that the body happened to face. */
    if (input.move == 0 && body->faces_left != (facing < 0))
        input.buttons &= (uint8_t) ~(BUTTON_DASH | BUTTON_BACKSTEP);
    return input;
}

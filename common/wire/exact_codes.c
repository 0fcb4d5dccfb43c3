#include "wire/exact_codes.h"

/* Most tuned speeds are whole eighths of a pixel, and so are their sums. */
enum { EIGHTH = FIXED_ONE / 8, EIGHTH_BITS = 2, FINE_BITS = 7, MAX_SPEED = PX(128) };
_Static_assert(1 << FINE_BITS == LOOK_UNIT, "the fine bits complete a look's position");

Input input_code(Stream *stream, Input input) {
    uint32_t move = stream_bits(stream, (uint32_t)(input.move + MOVE_FULL), 4);
    input.move = (int8_t)(stream_check(stream, move, 0, 2 * MOVE_FULL) - MOVE_FULL);
    input.buttons = (uint8_t)stream_bits(stream, input.buttons, 4);
    return input;
}

Fixed position_within(Stream *stream, Fixed fine, int32_t look) {
    Fixed lowest = look * LOOK_UNIT - LOOK_UNIT / 2;
    Fixed above = (Fixed)(((uint32_t)fine - (uint32_t)lowest) % LOOK_UNIT);
    return stream_check(stream, lowest + above, -BODY_MAX_COORDINATE, BODY_MAX_COORDINATE);
}

Fixed position_code(Stream *stream, Fixed position, Fixed baseline, int32_t look) {
    uint32_t change = ((uint32_t)position - (uint32_t)baseline) % LOOK_UNIT;
    if (!stream_flag(stream, change != 0))
        change = 0;
    else if (stream_flag(stream, change % EIGHTH != 0))
        change = stream_bits(stream, change, FINE_BITS);
    else
        change = stream_bits(stream, change / EIGHTH, EIGHTH_BITS) * EIGHTH;
    return position_within(stream, (Fixed)((uint32_t)baseline + change), look);
}

Fixed speed_code(Stream *stream, Fixed speed, Fixed expected) {
    Fixed change = speed - expected;
    if (!stream_flag(stream, change != 0)) return expected;
    bool fine = stream_flag(stream, change % EIGHTH != 0);
    bool negative = stream_flag(stream, change < 0);
    Fixed unit = fine ? 1 : EIGHTH;
    int32_t units = stream_golomb(stream, int_abs(change) / unit - 1, fine ? 7 : 3, 2 * MAX_SPEED);
    change = (units + 1) * unit;
    return stream_check(stream, expected + (negative ? -change : change), -MAX_SPEED, MAX_SPEED);
}

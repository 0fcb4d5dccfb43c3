/* room_code.h: the codes of rooms, such as OTTER4729.
 *
 * A word is understood over a bad microphone, where B, D, P and T are not. It comes from a list,
 * so no code is rude. The digits leave out 0 and 1, which look like letters. */
#pragma once

#include "wire/room.h"

typedef struct {
    char text[ROOM_CODE_SIZE];
} RoomCode;

/* One of about 450,000, from the system's secret randomness. */
RoomCode room_code_generate(void);

/* A code as a person typed it: letter case, spaces and dashes do not count, nor a leading '#'. */
RoomCode room_code_tidy(const char *typed);

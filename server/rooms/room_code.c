#include "rooms/room_code.h"

#include "net/secret.h"

#include <stdio.h>
#include <string.h>

static const char *const WORDS[] = {
    "ACORN", "ALBUM", "AMBER", "ANKLE", "APPLE", "APRON", "ARROW", "ATLAS", "BADGE", "BAGEL",
    "BANJO", "BENCH", "BINGO", "BISON", "BLAZE", "BREAD", "BRICK", "BROOM", "CABIN", "CABLE",
    "CAMEL", "CANDY", "CANOE", "CARGO", "CHAIR", "CHALK", "CHESS", "CLIFF", "CLOCK", "CLOUD",
    "COBRA", "COMET", "CRANE", "CROWN", "DAISY", "DANCE", "DELTA", "DISCO", "DREAM", "EAGLE",
    "EARTH", "ELBOW", "FENCE", "FLAME", "FLOAT", "FLUTE", "FROST", "GECKO", "GIANT", "GLASS",
    "GLOBE", "GLOVE", "GOOSE", "GRAPE", "HEART", "HONEY", "HOTEL", "HOUSE", "IGLOO", "JELLY",
    "JUICE", "KAYAK", "KOALA", "LASER", "LEMON", "LIGHT", "LUNCH", "MAGIC", "MANGO", "MAPLE",
    "MOTOR", "MOUSE", "MUSIC", "NINJA", "NORTH", "OCEAN", "OLIVE", "ONION", "OPERA", "ORBIT",
    "OTTER", "PANDA", "PAPER", "PASTA", "PEARL", "PIANO", "PILOT", "PIXEL", "PIZZA", "PLANT",
    "QUILT", "RADAR", "RADIO", "RAVEN", "RIVER", "ROBIN", "ROBOT", "SALAD", "SCARF", "SHARK",
    "SHELL", "SKATE", "SNAIL", "SOLAR", "SPARK", "SPOON", "STAMP", "STEAM", "STONE", "STORM",
    "SUGAR", "SUSHI", "TABLE", "TANGO", "TIGER", "TOAST", "TORCH", "TOWER", "TRAIN", "TRUCK",
    "TULIP", "VIDEO", "WAGON", "WATER", "WHEAT", "WORLD", "YODEL", "ZEBRA",
};
enum { WORD_COUNT = sizeof WORDS / sizeof *WORDS, DIGIT_COUNT = 4 };
_Static_assert(256 % WORD_COUNT == 0, "a random byte favours no word");

/* These numbers are taken for jokes, or for worse. */
static bool is_innocent(const char *digits) {
    return !strstr(digits, "69") && !strstr(digits, "88") && !strstr(digits, "666");
}

RoomCode room_code_generate(void) {
    uint8_t random[DIGIT_COUNT + 1];
    char digits[DIGIT_COUNT + 1] = "";
    do {
        secret_generate(random, sizeof random);
        for (int i = 0; i < DIGIT_COUNT; i++) digits[i] = (char)('2' + random[i] % 8);
    } while (!is_innocent(digits));
    RoomCode code;
    snprintf(code.text, sizeof code.text, "%s%s", WORDS[random[DIGIT_COUNT] % WORD_COUNT], digits);
    return code;
}

RoomCode room_code_tidy(const char *typed) {
    RoomCode code = {""};
    if (*typed == '#') typed++;
    for (size_t size = 0; *typed && size < sizeof code.text - 1; typed++) {
        if (*typed == ' ' || *typed == '-') continue;
        code.text[size++] = (char)(*typed >= 'a' && *typed <= 'z' ? *typed - 'a' + 'A' : *typed);
    }
    return code;
}

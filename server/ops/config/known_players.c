#include "ops/config/known_players.h"

#include "base/text.h"
#include "base/utf8.h"
#include "ops/support/utc.h"

#include <stdio.h>
#include <stdlib.h>

enum { DAY_S = 86400, MOST_DAYS = 99999, LINE_SIZE = 128 };
enum { REWARDED_RETURNS = 3, REWARD_DAYS = 30 };

static int32_t place_of(const KnownPlayers *known, PlayerId id) {
    int32_t place = 0;
    while (place < known->count && !player_id_is_same(known->all[place].id, id)) place++;
    return place;
}

const KnownPlayer *known_players_find(const KnownPlayers *known, PlayerId id) {
    int32_t place = place_of(known, id);
    return place < known->count ? &known->all[place] : NULL;
}

static int32_t claim_of(const KnownPlayer *player) {
    return player->last_day + REWARD_DAYS * int_min(player->days - 1, REWARDED_RETURNS);
}

static KnownPlayer *make_room(KnownPlayers *known) {
    if (known->count < KNOWN_PLAYERS_MAX) return &known->all[known->count++];
    KnownPlayer *weakest = known->all;
    for (KnownPlayer *player = known->all; player < known->all + known->count; player++) {
        int32_t lead = claim_of(player) - claim_of(weakest);
        if (lead < 0 || (lead == 0 && player->since < weakest->since)) weakest = player;
    }
    return weakest;
}

bool known_players_see(KnownPlayers *known, PlayerId id, const char *name, int64_t unix_seconds,
                       Micros now) {
    if (!player_id_is_set(id)) return false;
    int32_t place = place_of(known, id), today = (int32_t)(unix_seconds / DAY_S);
    bool is_new = place == known->count;
    KnownPlayer *player = is_new ? make_room(known) : &known->all[place];
    if (is_new)
        *player = (KnownPlayer){.id = id, .since = now};
    else if (player->last_day == today)
        return false;
    player->last_day = today;
    player->days = int_min(player->days + 1, MOST_DAYS);
    text_copy(player->name, sizeof player->name, name);
    return true;
}

static bool read_line(void *context, const char *first, char *rest, Error *error) {
    KnownPlayers *known = context;
    if (*first == '#') return true;
    PlayerId id;
    int64_t seen, days;
    const char *date = text_next_word(&rest), *count = text_next_word(&rest);
    if (!player_id_parse(&id, first) || !count || !utc_parse(date, &seen) ||
        !text_to_int(count, 1, MOST_DAYS, &days))
        return error_set(error,
                         "expected an id of %d hexadecimal digits, a date such as 2030-01-31, and "
                         "a number of days",
                         2 * PLAYER_ID_SIZE);
    int32_t place = place_of(known, id);
    if (place == KNOWN_PLAYERS_MAX)
        return error_set(error, "there can be %d known players at most", KNOWN_PLAYERS_MAX);
    if (place == known->count) known->count++;
    KnownPlayer *player = &known->all[place];
    *player = (KnownPlayer){.id = id, .last_day = (int32_t)(seen / DAY_S), .days = (int32_t)days};
    utf8_clean(player->name, sizeof player->name, rest);
    return true;
}

const LineFormat KNOWN_PLAYERS_FORMAT = {"ringout-known-players", 1, read_line};

char *known_players_write(const KnownPlayers *known) {
    char *text = malloc((size_t)(known->count + 1) * LINE_SIZE);
    if (!text) return NULL;
    char *end = text + snprintf(text, LINE_SIZE, "%s %d\n# ID LAST-SEEN DAYS NAME\n",
                                KNOWN_PLAYERS_FORMAT.signature, KNOWN_PLAYERS_FORMAT.version);
    for (const KnownPlayer *player = known->all; player < known->all + known->count; player++) {
        end += snprintf(end, LINE_SIZE, "%s %.10s %d%s%s\n", player_id_text(player->id).text,
                        utc_text((int64_t)player->last_day * DAY_S).text, (int)player->days,
                        *player->name ? " " : "", player->name);
    }
    return text;
}

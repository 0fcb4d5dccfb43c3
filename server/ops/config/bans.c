#include "ops/config/bans.h"

#include "base/os/file.h"
#include "base/os/os_service.h"
#include "base/text.h"
#include "base/utf8.h"
#include "ops/config/line_file.h"
#include "ops/support/utc.h"

#include <stdlib.h>
#include <string.h>

#define SIGNATURE "ringout-bans"
#define PLAYER_MARK "#player"
#define FOREVER_WORD "forever"

#define LOCK_ENDING ".lock"
#define LOCK_PATIENCE (4 * SECOND)
#define LOCK_RETRY (2 * MILLISECOND)

enum { NO_LOCK = -1 };
enum {
    LINE_SIZE = BAN_REASON_SIZE + 96,
    MARK_SIZE = 96,
    HEADER_SIZE = 128,
    MAX_FILE_SIZE = 16 << 20
};

IpRange ip_range_of_key(IpAddress ip) {
    return (IpRange){ip_network(ip, ip_key_bits(ip)), ip_key_bits(ip)};
}

bool ip_range_parse(IpRange *range, const char *text, Error *error) {
    char address[ADDRESS_TEXT_SIZE];
    text_copy(address, sizeof address, text);
    char *slash = strchr(address, '/');
    if (slash) *slash = '\0';
    IpAddress ip = IP_ANY;
    bool is_read = ip_parse(address, &ip);
    int64_t bits = ip_key_bits(ip);
    /* After ::ffff:192.0.2.0, the bits could count from the start of either form. */
    bool is_mapped = ip.family == IP_V4 && strchr(address, ':');
    if (!is_read || (slash && (is_mapped || !text_to_int(slash + 1, 0, ip_bits(ip), &bits)))) {
        return error_set(error,
                         "\"%.60s\" is not an IP address or range, such as 192.0.2.7, "
                         "192.0.2.0/24 or 2001:db8:7::/48",
                         text);
    }
    *range = (IpRange){ip_network(ip, (int32_t)bits), (int32_t)bits};
    return true;
}

IpRangeText ip_range_text(IpRange range) {
    IpRangeText text;
    if (range.ip.family == IP_V4 && range.bits == ip_bits(range.ip)) {
        text_copy(text.text, sizeof text.text, ip_text(range.ip).text);
    } else {
        snprintf(text.text, sizeof text.text, "%s/%d", ip_text(range.ip).text, (uint8_t)range.bits);
    }
    return text;
}

static bool ip_range_holds(IpRange range, IpAddress ip) {
    return ip_in_network(ip, range.ip, range.bits);
}

void bans_free(BanList *bans) {
    free(bans->items);
    *bans = (BanList){0};
}

bool bans_add(BanList *bans, const Ban *ban, Error *error) {
    if (bans->count == BANS_MAX) {
        return error_set(error, "there can be %d bans at most: ban ranges instead", BANS_MAX);
    }
    if (bans->count == bans->capacity) {
        size_t capacity = 2 * bans->capacity + 8;
        Ban *items = realloc(bans->items, capacity * sizeof *items);
        if (!items) return error_set(error, "out of memory");
        bans->items = items;
        bans->capacity = capacity;
    }
    bans->items[bans->count++] = *ban;
    return true;
}

static bool has_range(const Ban *ban, IpRange range) {
    return !ban->is_id_only && ip_equal(ban->range.ip, range.ip) && ban->range.bits == range.bits;
}

static bool remove_replaced(BanList *bans, const Ban *by) {
    size_t kept = 0;
    for (size_t i = 0; i < bans->count; i++) {
        const Ban *old = &bans->items[i];
        bool is_replaced = player_id_is_set(old->id) && player_id_is_set(by->id)
                               ? player_id_is_same(old->id, by->id)
                               : !by->is_id_only && has_range(old, by->range);
        if (!is_replaced) bans->items[kept++] = *old;
    }
    bool removed = kept < bans->count;
    bans->count = kept;
    return removed;
}

bool bans_put(BanList *bans, const Ban *ban, Error *error) {
    remove_replaced(bans, ban);
    return bans_add(bans, ban, error);
}

bool bans_remove(BanList *bans, IpRange range) {
    return remove_replaced(bans, &(Ban){.range = range});
}

bool bans_remove_player(BanList *bans, PlayerId id) {
    return remove_replaced(bans, &(Ban){.id = id, .is_id_only = true});
}

const Ban *bans_find_player(const BanList *bans, PlayerId id, int64_t now) {
    const Ban *longest = NULL;
    for (size_t i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->items[i];
        if (player_id_is_same(ban->id, id) && ban->until > (longest ? longest->until : now))
            longest = ban;
    }
    return longest;
}

const Ban *bans_find(const BanList *bans, IpAddress ip, int64_t now) {
    const Ban *longest = NULL;
    for (size_t i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->items[i];
        if (!ban->is_id_only && ip_range_holds(ban->range, ip) &&
            ban->until > (longest ? longest->until : now)) {
            longest = ban;
        }
    }
    return longest;
}

size_t bans_count_in_force(const BanList *bans, int64_t now) {
    size_t count = 0;
    for (size_t i = 0; i < bans->count; i++) count += bans->items[i].until > now;
    return count;
}

IpRangeText ban_target_text(const Ban *ban) {
    if (!ban->is_id_only) return ip_range_text(ban->range);
    IpRangeText text;
    text_copy(text.text, sizeof text.text, player_id_text(ban->id).text);
    return text;
}

void ban_sentence(const Ban *ban, char sentence[SENTENCE_SIZE]) {
    char until[48] = "";
    if (ban->until != BAN_FOREVER) {
        struct tm end = os_calendar_utc(ban->until);
        strftime(until, sizeof until, " until %Y-%m-%d %H:%M UTC", &end);
    }
    snprintf(sentence, SENTENCE_SIZE, "You are banned from this server%s%s%s", until,
             *ban->reason ? ": " : ".", ban->reason);
}

typedef struct {
    BanList *bans;
    int64_t now;
} Reading;

/* "#player ID ADDRESS" adds an id to the ban above it. To a 1.0 server that shares the file it is a
 * comment. It repeats the address, so that deleting its ban does not move it to another. */
static void read_player_mark(BanList *bans, char *rest) {
    const char *id = text_next_word(&rest), *address = text_next_word(&rest);
    Ban *last = bans->count > 0 ? &bans->items[bans->count - 1] : NULL;
    IpRange range;
    Error ignored;
    if (last && address && ip_range_parse(&range, address, &ignored) && has_range(last, range) &&
        !player_id_is_set(last->id))
        player_id_parse(&last->id, id);
}

static bool read_line(void *context, const char *first, char *rest, Error *error) {
    const Reading *reading = context;
    if (text_is_keyword(first, PLAYER_MARK)) read_player_mark(reading->bans, rest);
    if (*first == '#') return true;

    Ban ban = {.until = BAN_FOREVER};
    ban.is_id_only = player_id_parse(&ban.id, first);
    if (!ban.is_id_only && !ip_range_parse(&ban.range, first, error)) return false;
    const char *until = text_next_word(&rest);
    bool is_endless = !until || *until == '#' || text_is_keyword(until, FOREVER_WORD);
    if (!is_endless && !utc_parse(until, &ban.until)) {
        return error_set(error,
                         "\"%.60s\" is not when a ban ends: write " FOREVER_WORD
                         ", 2030-01-31 or 2030-01-31T18:00:00Z",
                         until);
    }
    /* A # straight after the address starts a comment. That is no reason, and players must not see
     * it. */
    if (until && *until != '#') utf8_clean(ban.reason, sizeof ban.reason, rest);
    return ban.until <= reading->now || bans_add(reading->bans, &ban, error);
}

static const LineFormat FORMAT = {SIGNATURE, BANS_VERSION, read_line};

bool bans_read(BanList *bans, char *text, const char *file, int64_t now, Error *error) {
    *bans = (BanList){0};
    if (line_file_read(&FORMAT, &(Reading){bans, now}, text, file, error)) return true;
    bans_free(bans);
    return false;
}

/* Servers of different releases may share the file, so it says the oldest version that holds it. */
static int version_needed(const BanList *bans) {
    for (size_t i = 0; i < bans->count; i++)
        if (bans->items[i].range.ip.family == IP_V6 || bans->items[i].is_id_only)
            return BANS_VERSION;
    return 1;
}

char *bans_write(const BanList *bans) {
    char *text = malloc(HEADER_SIZE + bans->count * (LINE_SIZE + MARK_SIZE));
    if (!text) return NULL;
    char *end = text + snprintf(text, HEADER_SIZE, SIGNATURE " %d\n# ADDRESS[/BITS] UNTIL REASON\n",
                                version_needed(bans));
    for (size_t i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->items[i];
        UtcText until = ban->until == BAN_FOREVER ? (UtcText){FOREVER_WORD} : utc_text(ban->until);
        end += snprintf(end, LINE_SIZE, "%.49s %.20s%s%s\n", ban_target_text(ban).text, until.text,
                        *ban->reason ? " " : "", ban->reason);
        if (player_id_is_set(ban->id) && !ban->is_id_only)
            end += snprintf(end, MARK_SIZE, PLAYER_MARK " %s %.49s\n", player_id_text(ban->id).text,
                            ip_range_text(ban->range).text);
    }
    return text;
}

bool bans_copy(BanList *copy, const BanList *bans, Error *error) {
    *copy = (BanList){0};
    if (bans->count == 0) return true;
    Ban *items = malloc(bans->count * sizeof *items);
    if (!items) return error_set(error, "out of memory");
    memcpy(items, bans->items, bans->count * sizeof *items);
    *copy = (BanList){items, bans->count, bans->count};
    return true;
}

/* The lock is a file of its own, because each save replaces the list's file. */
bool bans_lock(const char *path, intptr_t *lock, Error *error) {
    char target[PATH_SIZE], lock_path[PATH_SIZE + sizeof LOCK_ENDING];
    snprintf(lock_path, sizeof lock_path, "%s" LOCK_ENDING,
             os_link_target(path, target) ? target : path);
    Micros deadline = os_now() + LOCK_PATIENCE;
    OsClaimResult result;
    while ((result = os_claim_file(lock_path, lock, error)) == OS_CLAIM_TAKEN) {
        if (os_now() >= deadline)
            return error_set(error, "another server has held %.300s for too long", lock_path);
        os_sleep_until(os_now() + LOCK_RETRY);
    }
    /* Where files cannot be locked, a lone server must still be able to ban. */
    if (result != OS_CLAIMED) *lock = NO_LOCK;
    return true;
}

void bans_unlock(intptr_t lock) {
    if (lock != NO_LOCK) os_release_file(lock);
}

bool bans_load(BanList *bans, const char *path, int64_t now, Error *error) {
    *bans = (BanList){0};
    if (os_file_access(path) == OS_FILE_MISSING) return true;
    char *text = file_read_text(path, MAX_FILE_SIZE, error);
    bool read = text && bans_read(bans, text, path, now, error);
    free(text);
    return read;
}

bool bans_save(const BanList *bans, const char *path, Error *error) {
    return line_file_save(bans_write(bans), path, error);
}

#include "base/text.h"
#include "fuzz/fuzz.h"
#include "ops/config/bans.h"

enum { NOW = 1800000000 };

/* Whatever was read is written so that it reads back the same. */
static void check_round_trip(const BanList *bans) {
    char *written = bans_write(bans);
    BanList again;
    Error error;
    fuzz_require(written && bans_read(&again, written, "written", NOW, &error));
    fuzz_require(again.count == bans->count);
    for (size_t i = 0; i < bans->count; i++) {
        const Ban *before = &bans->items[i];
        const Ban *after = &again.items[i];
        fuzz_require(ip_equal(before->range.ip, after->range.ip) &&
                     before->range.bits == after->range.bits);
        fuzz_require(before->until == after->until && !strcmp(before->reason, after->reason));
        fuzz_require(memcmp(&before->id, &after->id, sizeof after->id) == 0);
        fuzz_require(before->is_id_only ? bans_find_player(&again, before->id, NOW)
                                        : bans_find(&again, before->range.ip, NOW));
    }
    bans_free(&again);
    free(written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    char *text = text_decode(data, size, "bans.txt", &error);
    BanList bans;
    if (text && bans_read(&bans, text, "bans.txt", NOW, &error)) {
        check_round_trip(&bans);
        bans_free(&bans);
    }
    free(text);
    return 0;
}

/* What a server, or anybody who pretends to be one, answers to a status query or cookie request. */
#include "base/utf8.h"
#include "fuzz/fuzz.h"
#include "net/udp/notice.h"

static void require_clean(const char *text, size_t capacity) {
    char cleaned[NOTICE_MAX_SIZE];
    fuzz_require(memchr(text, '\0', capacity));
    utf8_clean(cleaned, capacity, text);
    fuzz_require(strcmp(cleaned, text) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Notice notice;
    if (!notice_read(&notice, data, size)) return 0;
    const ServerInfo *info = &notice.info;
    require_clean(info->name, sizeof info->name);
    require_clean(info->map, sizeof info->map);
    require_clean(info->mode, sizeof info->mode);
    require_clean(info->phase, sizeof info->phase);
    require_clean(info->version, sizeof info->version);

    uint8_t once[NOTICE_MAX_SIZE], twice[NOTICE_MAX_SIZE];
    size_t written = notice_write(&notice, once);
    fuzz_require(notice_read(&notice, once, written));
    fuzz_require(notice_write(&notice, twice) == written && memcmp(once, twice, written) == 0);
    return 0;
}

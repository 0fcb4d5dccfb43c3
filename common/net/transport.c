#include "net/transport.h"

static const char *const REJECT_NAMES[] = {
    [REJECT_MALFORMED] = "malformed",   [REJECT_OVERSIZED] = "oversized",
    [REJECT_BAD_COOKIE] = "bad_cookie", [REJECT_RATE_LIMITED] = "rate_limited",
    [REJECT_HANDSHAKE] = "handshake",   [REJECT_FORGED] = "forged",
    [REJECT_REPLAYED] = "replayed",
};
_Static_assert(sizeof REJECT_NAMES / sizeof *REJECT_NAMES == REJECT_COUNT, "one name per reject");

static const char *const DROP_NAMES[] = {
    [DROP_CLOSED] = "closed",   [DROP_NO_ANSWER] = "no_answer", [DROP_REFUSED] = "refused",
    [DROP_TIMEOUT] = "timeout", [DROP_FLOOD] = "flood",         [DROP_BACKLOG] = "backlog",
    [DROP_BROKEN] = "broken",
};
_Static_assert(sizeof DROP_NAMES / sizeof *DROP_NAMES == DROP_COUNT, "one name per reason");

const char *reject_name(Reject reject) {
    return REJECT_NAMES[reject];
}

const char *drop_reason_name(DropReason reason) {
    return DROP_NAMES[reason];
}

#include "ops/observe/observer.h"

#define PATIENCE SECOND
#define ANSWER_KEPT (20 * MILLISECOND)
#define SILENCE_KEPT SECOND

static void observe(void *context) {
    Observer *observer = context;
    ticker_observe(observer->ticker, &observer->observation);
}

const Observation *observer_look(Observer *observer) {
    if (os_now() >= observer->fresh_until) {
        observer->answered =
            tick_calls_run(observer->calls, observe, observer, os_now() + PATIENCE);
        observer->fresh_until = os_now() + (observer->answered ? ANSWER_KEPT : SILENCE_KEPT);
    }
    return observer->answered ? &observer->observation : NULL;
}

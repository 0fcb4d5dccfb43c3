#include "base/os/errand.h"

#include "base/os/os.h"

#include <stdlib.h>

typedef struct {
    void (*run)(void *context);
    void *context;
    OsLock *lock;
    bool done;
} Errand;

static void run_and_report(void *context) {
    Errand *errand = context;
    errand->run(errand->context);
    os_lock(errand->lock);
    errand->done = true;
    os_lock_notify(errand->lock);
    os_unlock(errand->lock);
}

static bool wait_for(Errand *errand, Micros deadline) {
    os_lock(errand->lock);
    while (!errand->done && os_now() < deadline) os_lock_wait(errand->lock, deadline);
    bool done = errand->done;
    os_unlock(errand->lock);
    return done;
}

bool errand_run(void (*run)(void *context), void *context, Micros deadline) {
    Errand *errand = malloc(sizeof *errand);
    OsLock *lock = os_lock_create();
    OsThread *thread = NULL;
    if (errand && lock) {
        *errand = (Errand){run, context, lock, false};
        thread = os_thread_start(run_and_report, errand);
    }
    if (!thread) {
        run(context); /* without memory or threads, it is better done late than never */
    } else if (wait_for(errand, deadline)) {
        os_thread_join(thread);
    } else {
        os_thread_detach(thread);
        return false;
    }
    if (lock) os_lock_destroy(lock);
    free(errand);
    return true;
}

#include "base/os/heap.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void heap_return_freed(void) {
#ifdef __GLIBC__
    /* Left to itself, glibc raises this threshold after each large free, and then keeps blocks of
     * up to 32 MiB in its heap. */
    enum { OWN_MAPPING_FROM = 256 << 10 };
    mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_FROM);
    malloc_trim(0);
#endif
}

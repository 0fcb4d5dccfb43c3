/* The browser inflates, so the page links no library for it. A match that the page hosts stays in
 * the page, and needs no deflater. */
#include "platform/compression.h"
#include "platform/web/imports.h"

PAGE_IMPORT("inflate", "start")
void page_inflate_start(const uint8_t *in, size_t in_size, size_t out_size);
PAGE_IMPORT("inflate", "finish") InflateResult page_inflate_finish(uint8_t *out);

static InflateResult inflate_in_background(const InflateJob *job) {
    if (!job->is_repeat) page_inflate_start(job->in, job->in_size, job->out_size);
    return page_inflate_finish(job->out);
}

const Deflater PLATFORM_DEFLATER = NULL;
const Inflater PLATFORM_INFLATER = inflate_in_background;

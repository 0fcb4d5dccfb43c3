/* heap.h: what the C library does with memory that is freed. */
#pragma once

/* Makes it hand freed memory back to the system, now and from now on. */
void heap_return_freed(void);

/* page_file.h: a file of the page, as the build has compressed it into the program. */
#pragma once

#include <stddef.h>

enum { PAGE_MAX_FILES = 64 };

typedef struct {
    const char *name;
    const char *hash; /* of its content, in hexadecimal */
    size_t size;
    const unsigned char *gzipped;
    size_t gzipped_size;
} PageFile;

/* It ends with a file that has no name, and is empty in a build without the page's toolchain.
 * scripts/cmake/EmbedPage.cmake writes it. */
extern const PageFile PAGE_FILES[];

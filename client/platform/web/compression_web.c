/* The page links no library for compression, and does without. */
#include "platform/compression.h"

const Deflater PLATFORM_DEFLATER = NULL;
const Inflater PLATFORM_INFLATER = NULL;

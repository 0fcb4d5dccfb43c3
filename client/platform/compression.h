/* compression.h: what this platform has for the compressed download of maps. Either may be NULL,
 * and maps then travel as they are. */
#pragma once

#include "base/compression.h"

extern const Deflater PLATFORM_DEFLATER;
extern const Inflater PLATFORM_INFLATER;

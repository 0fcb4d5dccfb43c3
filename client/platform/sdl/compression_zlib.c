#include "base/deflate/deflate.h"
#include "platform/compression.h"

const Deflater PLATFORM_DEFLATER = deflate_slice;
const Inflater PLATFORM_INFLATER = inflate_at_once;

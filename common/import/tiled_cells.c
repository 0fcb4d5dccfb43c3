#include "import/tiled_cells.h"

#include "base/text.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define SPACES " \t\n\r"
#define CURE "; save the map again from Tiled"

static bool decode_csv(const char *text, uint32_t *ids, size_t count, Error *error) {
    size_t found = 0;
    for (text += strspn(text, SPACES); *text; found++) {
        char *end;
        unsigned long long id = strtoull(text, &end, 10);
        if (*text < '0' || *text > '9' || id > UINT32_MAX)
            return error_set(error, "cell %zu holds '%.*s', which is no tile id" CURE, found + 1,
                             (int)(strcspn(text, "," SPACES) % 32), text);
        if (found < count) ids[found] = (uint32_t)id & TILED_ID_MASK;
        text = end + strspn(end, SPACES);
        if (*text == ',') text += 1 + strspn(text + 1, SPACES);
    }
    return found == count ||
           error_set(error, "there are %zu cells where its size needs %zu" CURE, found, count);
}

typedef enum { UNPACKED, DAMAGED, NO_MEMORY } Unpacking;

static Unpacking inflate_exactly(uint8_t *packed, size_t packed_size, uint8_t *out, size_t size) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.avail_in = (uInt)packed_size, .avail_out = (uInt)size};
    stream.next_in = packed;
    stream.next_out = out;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) return NO_MEMORY;
    int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR) return NO_MEMORY;
    return result == Z_STREAM_END && stream.avail_out == 0 ? UNPACKED : DAMAGED;
}

static Unpacking unzstd_exactly(const uint8_t *packed, size_t packed_size, uint8_t *out,
                                size_t size) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context) return NO_MEMORY;
    size_t result = ZSTD_decompressDCtx(context, out, size, packed, packed_size);
    ZSTD_freeDCtx(context);
    return result == size ? UNPACKED : DAMAGED;
}

static bool unpack(const char *compression, uint8_t *packed, size_t packed_size, uint8_t *out,
                   size_t size, Error *error) {
    Unpacking result;
    if (!*compression) {
        result = packed_size == size ? UNPACKED : DAMAGED;
        if (result == UNPACKED) memcpy(out, packed, size);
    } else if (text_is_keyword(compression, "zlib") || text_is_keyword(compression, "gzip")) {
        result = inflate_exactly(packed, packed_size, out, size);
    } else if (text_is_keyword(compression, "zstd")) {
        result = unzstd_exactly(packed, packed_size, out, size);
    } else {
        return error_set(error, "the compression '%.32s' is unknown; use zlib, gzip or zstd",
                         compression);
    }
    if (result == NO_MEMORY) return map_memory_ran_out(error);
    return result == UNPACKED ||
           error_set(error, "the data is damaged, or does not unpack to %zu cells" CURE,
                     size / sizeof(uint32_t));
}

static bool decode_base64(const char *text, const char *compression, uint32_t *ids, size_t count,
                          MapMemory *memory, Error *error) {
    size_t length = strlen(text), size = 0, capacity = length / 4 * 3 + 3;
    uint8_t *packed = map_memory_allocate(memory, capacity, error), *bytes = (uint8_t *)ids;
    if (!packed) return false;
    bool decoded = sodium_base642bin(packed, capacity, text, length, SPACES, &size, NULL,
                                     sodium_base64_VARIANT_ORIGINAL) == 0
                       ? unpack(compression, packed, size, bytes, count * sizeof *ids, error)
                       : error_set(error, "the data is not base64" CURE);
    free(packed);
    map_memory_give(memory, capacity);
    for (size_t i = 0; decoded && i < count; i++, bytes += sizeof *ids)
        ids[i] = (bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                  (uint32_t)bytes[3] << 24) &
                 TILED_ID_MASK;
    return decoded;
}

bool tiled_cells_decode(const TiledNode *data, const TiledNode *holder, uint32_t *ids, size_t count,
                        Error *error) {
    const char *encoding = tiled_attribute(data, "encoding");
    const char *text = holder->text.bytes ? holder->text.bytes : "";
    bool decoded;
    if (text_is_keyword(encoding, "base64"))
        decoded = decode_base64(text, tiled_attribute(data, "compression"), ids, count,
                                data->document->memory, error);
    else if (!*encoding || text_is_keyword(encoding, "csv"))
        decoded = decode_csv(text, ids, count, error);
    else
        decoded = error_set(error, "the encoding '%.32s' is unknown; use CSV or Base64", encoding);
    return decoded || tiled_fail(holder, error, "%s", error->text);
}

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

static bool inflate_exactly(uint8_t *packed, size_t packed_size, uint8_t *out, size_t size) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.avail_in = (uInt)packed_size, .avail_out = (uInt)size};
    stream.next_in = packed;
    stream.next_out = out;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) return false;
    bool exact = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return exact;
}

static bool unpack(const char *compression, uint8_t *packed, size_t packed_size, uint8_t *out,
                   size_t size, Error *error) {
    bool exact;
    if (!*compression) {
        exact = packed_size == size;
        if (exact) memcpy(out, packed, size);
    } else if (text_is_keyword(compression, "zlib") || text_is_keyword(compression, "gzip")) {
        exact = inflate_exactly(packed, packed_size, out, size);
    } else if (text_is_keyword(compression, "zstd")) {
        exact = ZSTD_decompress(out, size, packed, packed_size) == size;
    } else {
        return error_set(error, "the compression '%.32s' is unknown; use zlib, gzip or zstd",
                         compression);
    }
    return exact || error_set(error, "the data is damaged, or does not unpack to %zu cells" CURE,
                              size / sizeof(uint32_t));
}

static bool decode_base64(const char *text, const char *compression, uint32_t *ids, size_t count,
                          Error *error) {
    size_t length = strlen(text), size = 0;
    uint8_t *packed = malloc(length + 1), *bytes = (uint8_t *)ids;
    if (!packed) return error_set(error, "out of memory");
    bool decoded = sodium_base642bin(packed, length, text, length, SPACES, &size, NULL,
                                     sodium_base64_VARIANT_ORIGINAL) == 0
                       ? unpack(compression, packed, size, bytes, count * sizeof *ids, error)
                       : error_set(error, "the data is not base64" CURE);
    free(packed);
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
        decoded = decode_base64(text, tiled_attribute(data, "compression"), ids, count, error);
    else if (!*encoding || text_is_keyword(encoding, "csv"))
        decoded = decode_csv(text, ids, count, error);
    else
        decoded = error_set(error, "the encoding '%.32s' is unknown; use CSV or Base64", encoding);
    return decoded || tiled_fail(holder, error, "%s", error->text);
}

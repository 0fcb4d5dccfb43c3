#include "net/web/stun.h"

#include "base/text.h"
#include "net/bytes.h"

#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { HEADER_SIZE = 20, MAGIC_AT = 4, MAGIC = 0x2112A442, FINGERPRINT_MASK = 0x5354554E };
enum { BINDING_REQUEST = 0x0001, BINDING_SUCCESS = 0x0101 };
enum {
    USERNAME = 0x0006,
    MESSAGE_INTEGRITY = 0x0008,
    XOR_MAPPED_ADDRESS = 0x0020,
    FINGERPRINT = 0x8028,
};
enum { ATTRIBUTE_HEADER_SIZE = 4, INTEGRITY_SIZE = 20, FINGERPRINT_SIZE = 4 };

struct StunResponder {
    char user[STUN_USER_SIZE];
    EVP_MAC_CTX *hmac; /* keeps its key, as setting one up takes longer than a whole answer */
};

StunResponder *stun_responder_create(const char *user) {
    StunResponder *responder = calloc(1, sizeof *responder);
    if (!responder) return NULL;
    text_copy(responder->user, sizeof responder->user, user);
    EVP_MAC *algorithm = EVP_MAC_fetch(NULL, "HMAC", NULL);
    responder->hmac = algorithm ? EVP_MAC_CTX_new(algorithm) : NULL;
    EVP_MAC_free(algorithm);
    char digest[] = "SHA1";
    OSSL_PARAM parameters[] = {OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest, 0),
                               OSSL_PARAM_construct_end()};
    if (responder->hmac && EVP_MAC_init(responder->hmac, (const uint8_t *)STUN_PASSWORD,
                                        strlen(STUN_PASSWORD), parameters))
        return responder;
    stun_responder_destroy(responder);
    return NULL;
}

void stun_responder_destroy(StunResponder *responder) {
    if (responder) EVP_MAC_CTX_free(responder->hmac);
    free(responder);
}

bool stun_is_message(const uint8_t *data, size_t size) {
    return size >= HEADER_SIZE && data[0] < 4 && bytes_get(data + MAGIC_AT, 4) == MAGIC;
}

/* Whether it is a binding request whose user name is ours, a colon and the browser's. */
static bool is_for_us(const StunResponder *responder, const uint8_t *request, size_t size) {
    if (!stun_is_message(request, size) || bytes_get(request, 2) != BINDING_REQUEST ||
        bytes_get(request + 2, 2) != size - HEADER_SIZE)
        return false;
    size_t user_length = strlen(responder->user);
    for (size_t at = HEADER_SIZE; at + ATTRIBUTE_HEADER_SIZE <= size;) {
        uint64_t type = bytes_get(request + at, 2);
        size_t length = (size_t)bytes_get(request + at + 2, 2);
        at += ATTRIBUTE_HEADER_SIZE;
        if (length > size - at) return false;
        if (type == USERNAME)
            return length > user_length && request[at + user_length] == ':' &&
                   memcmp(request + at, responder->user, user_length) == 0;
        at += (length + 3) / 4 * 4;
    }
    return false;
}

/* Also extends the message's length over the attribute, since both checksums cover that length.
 * Returns where the value goes. */
static uint8_t *start_attribute(uint8_t *message, uint8_t *at, uint64_t type, size_t length) {
    uint8_t *value = bytes_put(bytes_put(at, 2, type), 2, length);
    bytes_put(message + 2, 2, (size_t)(value - message) + length - HEADER_SIZE);
    return value;
}

static uint8_t *put_mapped_address(uint8_t *message, uint8_t *at, NetAddress address) {
    size_t ip_size = (size_t)ip_bits(address.ip) / 8;
    at = start_attribute(message, at, XOR_MAPPED_ADDRESS, 4 + ip_size);
    at = bytes_put(at, 2, address.ip.family == IP_V4 ? 1 : 2);
    at = bytes_put(at, 2, address.port ^ (uint64_t)MAGIC >> 16);
    for (size_t i = 0; i < ip_size; i++) *at++ = address.ip.bytes[i] ^ message[MAGIC_AT + i];
    return at;
}

size_t stun_answer(StunResponder *responder, NetAddress from, const uint8_t *request, size_t size,
                   uint8_t reply[STUN_MAX_REPLY]) {
    size_t reply_size = STUN_MAX_REPLY - IP_V6_SIZE + (size_t)ip_bits(from.ip) / 8;
    if (size < reply_size || !is_for_us(responder, request, size)) return 0;
    memcpy(reply, request, HEADER_SIZE);
    bytes_put(reply, 2, BINDING_SUCCESS);
    uint8_t *at = put_mapped_address(reply, reply + HEADER_SIZE, from);

    uint8_t *integrity = start_attribute(reply, at, MESSAGE_INTEGRITY, INTEGRITY_SIZE);
    if (!EVP_MAC_init(responder->hmac, NULL, 0, NULL) ||
        !EVP_MAC_update(responder->hmac, reply, (size_t)(at - reply)) ||
        !EVP_MAC_final(responder->hmac, integrity, &(size_t){0}, INTEGRITY_SIZE))
        return 0;
    at = integrity + INTEGRITY_SIZE;

    uint8_t *fingerprint = start_attribute(reply, at, FINGERPRINT, FINGERPRINT_SIZE);
    bytes_put(fingerprint, FINGERPRINT_SIZE,
              crc32(0, reply, (uInt)(at - reply)) ^ FINGERPRINT_MASK);
    return reply_size;
}

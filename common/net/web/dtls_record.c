#include "net/web/dtls_record.h"

#include "net/bytes.h"

enum { FIRST_CONTENT_TYPE = 20, CONTENT_HANDSHAKE = 22, LAST_CONTENT_TYPE = 23 };
enum { VERSION_MAJOR = 0xFE, VERSION_1_0 = 0xFEFF };
enum { EPOCH_AT = 3, SEQUENCE_AT = 5, LENGTH_AT = 11 };

enum { CLIENT_HELLO = 1, HELLO_VERIFY_REQUEST = 3 };
enum { MESSAGE_HEADER_SIZE = 12, TOTAL_LENGTH_AT = 1, OFFSET_AT = 6, PIECE_LENGTH_AT = 9 };
enum { RANDOM_AT = 2, SESSION_AT = RANDOM_AT + 32 };
/* Browsers send about 1,400 bytes. OpenSSL would allocate up to 128 KiB on the client's word. */
enum { MAX_HELLO_SIZE = 8192 };

enum { VERIFY_BODY_SIZE = 2 + 1 + DTLS_COOKIE_SIZE };
_Static_assert(DTLS_VERIFY_REQUEST_SIZE ==
                       DTLS_RECORD_HEADER_SIZE + MESSAGE_HEADER_SIZE + VERIFY_BODY_SIZE &&
                   (int)VERIFY_BODY_SIZE < (int)SESSION_AT,
               "the answer is smaller than any hello");

bool dtls_record_read(DtlsRecord *record, const uint8_t *data, size_t size) {
    if (size < DTLS_RECORD_HEADER_SIZE || data[0] < FIRST_CONTENT_TYPE ||
        data[0] > LAST_CONTENT_TYPE || data[1] != VERSION_MAJOR)
        return false;
    *record = (DtlsRecord){.bytes = data,
                           .size = DTLS_RECORD_HEADER_SIZE + (size_t)bytes_get(data + LENGTH_AT, 2),
                           .is_handshake = data[0] == CONTENT_HANDSHAKE,
                           .is_encrypted = bytes_get(data + EPOCH_AT, 2) != 0};
    return record->size <= size;
}

bool client_hello_read(ClientHello *hello, const DtlsRecord *record) {
    const uint8_t *message = record->bytes + DTLS_RECORD_HEADER_SIZE;
    size_t room = record->size - DTLS_RECORD_HEADER_SIZE;
    if (!record->is_handshake || record->is_encrypted || room < MESSAGE_HEADER_SIZE ||
        message[0] != CLIENT_HELLO || bytes_get(message + OFFSET_AT, 3) != 0)
        return false;
    size_t size = (size_t)bytes_get(message + PIECE_LENGTH_AT, 3);
    size_t total = (size_t)bytes_get(message + TOTAL_LENGTH_AT, 3);
    if (size > room - MESSAGE_HEADER_SIZE || size > total || total > MAX_HELLO_SIZE ||
        size <= SESSION_AT)
        return false;

    const uint8_t *body = message + MESSAGE_HEADER_SIZE;
    size_t cookie_at = SESSION_AT + 1 + (size_t)body[SESSION_AT] + 1;
    if (cookie_at > size || body[cookie_at - 1] > size - cookie_at) return false;
    *hello = (ClientHello){.attempt = bytes_get(body + SESSION_AT - 8, 8),
                           .has_cookie = body[cookie_at - 1] == DTLS_COOKIE_SIZE};
    if (hello->has_cookie) hello->cookie = bytes_get(body + cookie_at, DTLS_COOKIE_SIZE);
    return true;
}

/* As the RFC asks, it has the version 1.0 and the sequence number of the hello's record. */
void client_hello_ask_for_cookie(const DtlsRecord *record, uint64_t cookie,
                                 uint8_t reply[DTLS_VERIFY_REQUEST_SIZE]) {
    uint8_t *at = bytes_put(bytes_put(reply, 1, CONTENT_HANDSHAKE), 2, VERSION_1_0);
    at = bytes_put(bytes_put(at, 2, 0), 6, bytes_get(record->bytes + SEQUENCE_AT, 6));
    at = bytes_put(at, 2, MESSAGE_HEADER_SIZE + VERIFY_BODY_SIZE);
    at = bytes_put(bytes_put(at, 1, HELLO_VERIFY_REQUEST), 3, VERIFY_BODY_SIZE);
    at = bytes_put(bytes_put(bytes_put(at, 2, 0), 3, 0), 3, VERIFY_BODY_SIZE);
    at = bytes_put(bytes_put(at, 2, VERSION_1_0), 1, DTLS_COOKIE_SIZE);
    bytes_put(at, DTLS_COOKIE_SIZE, cookie);
}

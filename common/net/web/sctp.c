#include "net/web/sctp.h"

#include "net/bytes.h"

#include <assert.h>
#include <string.h>

/* An acknowledgement this old goes with the next message, and at twice the age it goes alone. */
#define SACK_DELAY (50 * MILLISECOND)

typedef enum {
    CHUNK_DATA = 0,
    CHUNK_INIT = 1,
    CHUNK_INIT_ACK = 2,
    CHUNK_SACK = 3,
    CHUNK_HEARTBEAT = 4,
    CHUNK_HEARTBEAT_ACK = 5,
    CHUNK_ABORT = 6,
    CHUNK_SHUTDOWN = 7,
    CHUNK_COOKIE_ECHO = 10,
    CHUNK_COOKIE_ACK = 11,
    CHUNK_FORWARD_TSN = 192,
} ChunkType;

enum { HEADER_SIZE = 12, TAG_AT = 4, CHECKSUM_AT = 8, CHUNK_HEADER_SIZE = 4 };
enum { INIT_SIZE = 16, DATA_HEADER_SIZE = 12, SACK_SIZE = 12, MAX_HEARTBEAT_SIZE = 512 };
enum { DATA_IS_WHOLE = 3, DATA_IS_UNORDERED = 4 };
enum { PARAMETER_STATE_COOKIE = 7, PARAMETER_FORWARD_TSN = 0xC000, COOKIE_SIZE = 4 };
/* The page's link.js asks for this port and stream. 53 marks a binary message (RFC 8831). */
enum { PORT = 5000, STREAM = 1, BINARY_MESSAGE = 53, RECEIVE_WINDOW = 1 << 20 };

typedef struct {
    uint8_t bytes[SCTP_MAX_PACKET];
    size_t size;
} Packet;

typedef struct {
    uint8_t type, flags;
    const uint8_t *body;
    size_t size;
} Chunk;

/* CRC-32C, four bits at a time. zlib has only the other CRC-32. */
static uint32_t checksum(const uint8_t *bytes, size_t size) {
    static const uint32_t REMAINDERS[16] = {0x00000000, 0x105EC76F, 0x20BD8EDE, 0x30E349B1,
                                            0x417B1DBC, 0x5125DAD3, 0x61C69362, 0x7198540D,
                                            0x82F63B78, 0x92A8FC17, 0xA24BB5A6, 0xB21572C9,
                                            0xC38D26C4, 0xD3D3E1AB, 0xE330A81A, 0xF36E6F75};
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        crc = crc >> 4 ^ REMAINDERS[crc & 15];
        crc = crc >> 4 ^ REMAINDERS[crc & 15];
    }
    return ~crc;
}

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

static uint32_t get_32(const uint8_t *bytes) {
    return (uint32_t)bytes_get(bytes, 4);
}

static bool comes_after(uint32_t tsn, uint32_t other) {
    return tsn != other && tsn - other <= INT32_MAX;
}

static void start_packet(Packet *packet, uint32_t tag) {
    uint8_t *at = bytes_put(bytes_put(packet->bytes, 2, PORT), 2, PORT);
    bytes_put(bytes_put(at, 4, tag), 4, 0);
    packet->size = HEADER_SIZE;
}

/* Returns where the chunk's body goes. */
static uint8_t *add_chunk(Packet *packet, ChunkType type, uint8_t flags, size_t size) {
    uint8_t *at = packet->bytes + packet->size;
    packet->size += CHUNK_HEADER_SIZE + padded(size);
    assert(packet->size <= SCTP_MAX_PACKET);
    memset(at + CHUNK_HEADER_SIZE + size, 0, padded(size) - size);
    return bytes_put(bytes_put(bytes_put(at, 1, type), 1, flags), 2, CHUNK_HEADER_SIZE + size);
}

static void send_packet(const Sctp *sctp, Packet *packet) {
    uint32_t crc = checksum(packet->bytes, packet->size);
    for (int i = 0; i < 4; i++) packet->bytes[CHECKSUM_AT + i] = (uint8_t)(crc >> 8 * i);
    packet_sink_send(sctp->packets, packet->bytes, packet->size);
}

static void send_chunk(const Sctp *sctp, ChunkType type, const uint8_t *body, size_t size) {
    Packet packet;
    start_packet(&packet, sctp->their_tag);
    memcpy(add_chunk(&packet, type, 0, size), body, size);
    send_packet(sctp, &packet);
}

static void send_init(const Sctp *sctp, ChunkType type) {
    uint8_t body[INIT_SIZE + 4 + COOKIE_SIZE + 4];
    uint8_t *at = bytes_put(bytes_put(body, 4, sctp->our_tag), 4, RECEIVE_WINDOW);
    at = bytes_put(bytes_put(bytes_put(at, 2, STREAM + 1), 2, STREAM + 1), 4, sctp->next_tsn);
    if (type == CHUNK_INIT_ACK) {
        at = bytes_put(bytes_put(at, 2, PARAMETER_STATE_COOKIE), 2, 4 + COOKIE_SIZE);
        at = bytes_put(at, COOKIE_SIZE, 0);
    }
    at = bytes_put(bytes_put(at, 2, PARAMETER_FORWARD_TSN), 2, 4);
    send_chunk(sctp, type, body, (size_t)(at - body));
}

void sctp_init(Sctp *sctp, PacketSink packets, PacketSink messages, uint32_t tag) {
    *sctp = (Sctp){.packets = packets,
                   .messages = messages,
                   .our_tag = tag ? tag : 1,
                   .next_tsn = 1,
                   .sack_owed_since = NEVER};
}

void sctp_connect(Sctp *sctp) {
    sctp->their_tag = 0;
    send_init(sctp, CHUNK_INIT);
}

static bool receive_init(Sctp *sctp, const Chunk *chunk) {
    if (chunk->size < INIT_SIZE) return false;
    if (sctp->state == SCTP_ESTABLISHED) return true; /* a late copy */
    sctp->state = SCTP_INITIATED;
    sctp->their_tag = get_32(chunk->body);
    sctp->highest_seen = get_32(chunk->body + 12) - 1;
    if (chunk->type == CHUNK_INIT)
        send_init(sctp, CHUNK_INIT_ACK);
    else
        send_chunk(sctp, CHUNK_COOKIE_ECHO, (const uint8_t[COOKIE_SIZE]){0}, COOKIE_SIZE);
    return true;
}

static void note_tsn(Sctp *sctp, uint32_t tsn, Micros now) {
    if (comes_after(tsn, sctp->highest_seen)) sctp->highest_seen = tsn;
    if (sctp->sack_owed_since == NEVER) sctp->sack_owed_since = now;
}

static bool receive_data(Sctp *sctp, const Chunk *chunk, Micros now) {
    if (chunk->size <= DATA_HEADER_SIZE) return false;
    note_tsn(sctp, get_32(chunk->body), now);
    if ((chunk->flags & DATA_IS_WHOLE) != DATA_IS_WHOLE ||
        bytes_get(chunk->body + 4, 2) != STREAM || get_32(chunk->body + 8) != BINARY_MESSAGE)
        return false;
    packet_sink_send(sctp->messages, chunk->body + DATA_HEADER_SIZE,
                     chunk->size - DATA_HEADER_SIZE);
    return true;
}

static bool receive_sack(Sctp *sctp, const Chunk *chunk) {
    if (chunk->size < SACK_SIZE) return false;
    size_t gaps = (size_t)bytes_get(chunk->body + 8, 2);
    if (chunk->size < SACK_SIZE + 4 * gaps) return false;
    if (gaps == 0) return true;
    const uint8_t *end_of_last_block = chunk->body + SACK_SIZE + 4 * gaps - 2;
    uint32_t highest = get_32(chunk->body) + (uint32_t)bytes_get(end_of_last_block, 2);
    if (!comes_after(sctp->next_tsn, highest)) return false;
    sctp->owes_forward = true;
    sctp->forward_to = highest;
    return true;
}

static bool receive_chunk(Sctp *sctp, const Chunk *chunk, Micros now) {
    if (chunk->type == CHUNK_INIT || chunk->type == CHUNK_INIT_ACK)
        return receive_init(sctp, chunk);
    if (sctp->state == SCTP_WAITING) return false;
    if (chunk->type == CHUNK_COOKIE_ECHO || chunk->type == CHUNK_COOKIE_ACK)
        sctp->state = SCTP_ESTABLISHED;
    switch (chunk->type) {
    case CHUNK_COOKIE_ECHO: send_chunk(sctp, CHUNK_COOKIE_ACK, chunk->body, 0); return true;
    case CHUNK_DATA: return sctp->state == SCTP_ESTABLISHED && receive_data(sctp, chunk, now);
    case CHUNK_SACK: return receive_sack(sctp, chunk);
    case CHUNK_FORWARD_TSN:
        if (chunk->size < 4) return false;
        note_tsn(sctp, get_32(chunk->body), now);
        return true;
    case CHUNK_HEARTBEAT:
        if (chunk->size > MAX_HEARTBEAT_SIZE) return false;
        send_chunk(sctp, CHUNK_HEARTBEAT_ACK, chunk->body, chunk->size);
        return true;
    case CHUNK_ABORT:
    case CHUNK_SHUTDOWN: sctp->state = SCTP_ENDED; return true;
    default: return true;
    }
}

bool sctp_receive(Sctp *sctp, const uint8_t *packet, size_t size, Micros now) {
    if (size < HEADER_SIZE + CHUNK_HEADER_SIZE) return false;
    uint32_t tag = get_32(packet + TAG_AT);
    if (tag != (packet[HEADER_SIZE] == CHUNK_INIT ? 0 : sctp->our_tag)) return false;
    /* A packet of many tiny chunks must not get an answer to each. */
    enum { MAX_CHUNKS_THAT_ARE_NOT_DATA = 4 };
    int others = 0;
    bool ok = true;
    for (size_t at = HEADER_SIZE; at + CHUNK_HEADER_SIZE <= size && sctp->state != SCTP_ENDED;) {
        size_t length = (size_t)bytes_get(packet + at + 2, 2);
        if (length < CHUNK_HEADER_SIZE || length > size - at) return false;
        Chunk chunk = {packet[at], packet[at + 1], packet + at + CHUNK_HEADER_SIZE,
                       length - CHUNK_HEADER_SIZE};
        if (chunk.type != CHUNK_DATA && ++others > MAX_CHUNKS_THAT_ARE_NOT_DATA) return false;
        ok = receive_chunk(sctp, &chunk, now) && ok;
        at += padded(length);
    }
    return ok;
}

static bool has_owed_sack_for(const Sctp *sctp, Micros time, Micros now) {
    return sctp->sack_owed_since != NEVER && now - sctp->sack_owed_since >= time;
}

static void start_with_what_is_owed(Sctp *sctp, Packet *packet, Micros now) {
    start_packet(packet, sctp->their_tag);
    if (has_owed_sack_for(sctp, SACK_DELAY, now)) {
        uint8_t *at = add_chunk(packet, CHUNK_SACK, 0, SACK_SIZE);
        bytes_put(bytes_put(bytes_put(at, 4, sctp->highest_seen), 4, RECEIVE_WINDOW), 4, 0);
        sctp->sack_owed_since = NEVER;
    }
    if (sctp->owes_forward)
        bytes_put(add_chunk(packet, CHUNK_FORWARD_TSN, 0, 4), 4, sctp->forward_to);
    sctp->owes_forward = false;
}

void sctp_send(Sctp *sctp, const uint8_t *message, size_t size, Micros now) {
    assert(size > 0 && size <= SCTP_MAX_MESSAGE);
    if (sctp->state != SCTP_ESTABLISHED) return;
    Packet packet;
    start_with_what_is_owed(sctp, &packet, now);
    uint8_t *at =
        add_chunk(&packet, CHUNK_DATA, DATA_IS_WHOLE | DATA_IS_UNORDERED, DATA_HEADER_SIZE + size);
    at = bytes_put(bytes_put(bytes_put(at, 4, sctp->next_tsn++), 2, STREAM), 2, 0);
    memcpy(bytes_put(at, 4, BINARY_MESSAGE), message, size);
    send_packet(sctp, &packet);
}

void sctp_flush(Sctp *sctp, Micros now) {
    if (sctp->state != SCTP_ESTABLISHED || !has_owed_sack_for(sctp, 2 * SACK_DELAY, now)) return;
    Packet packet;
    start_with_what_is_owed(sctp, &packet, now);
    send_packet(sctp, &packet);
}

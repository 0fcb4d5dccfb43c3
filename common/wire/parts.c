#include "wire/parts.h"

#include <string.h>

typedef struct {
    uint16_t tick_bits;
    size_t whole_size;
    int32_t count, index;
} PartHeader;

static void code_header(Stream *stream, PartHeader *header) {
    stream_bits(stream, PACKET_SNAPSHOT_PART, 8);
    header->tick_bits = (uint16_t)stream_bits(stream, header->tick_bits, 16);
    uint32_t whole_size = stream_bits(stream, (uint32_t)header->whole_size, 16);
    header->whole_size = (size_t)stream_check(stream, whole_size, 1, SNAPSHOT_MAX_BYTES);
    uint32_t count = stream_bits(stream, (uint32_t)header->count, 8);
    header->count = stream_check(stream, count, 1, PARTS_MAX);
    uint32_t index = stream_bits(stream, (uint32_t)header->index, 8);
    header->index = stream_check(stream, index, 0, header->count - 1);
}

static size_t part_start(const PartHeader *header, int32_t index) {
    return header->whole_size * (size_t)index / (size_t)header->count;
}

static size_t part_size(const PartHeader *header) {
    return part_start(header, header->index + 1) - part_start(header, header->index);
}

int32_t parts_count(const SnapshotSplit *snapshot) {
    size_t room = snapshot->max_payload - PART_HEADER_BYTES;
    return (int32_t)((snapshot->size + room - 1) / room);
}

size_t parts_write(const SnapshotSplit *snapshot, int32_t index, uint8_t *out) {
    PartHeader header = {(uint16_t)snapshot->tick, snapshot->size, parts_count(snapshot), index};
    Stream stream = stream_writer(out, PART_HEADER_BYTES);
    code_header(&stream, &header);
    memcpy(out + PART_HEADER_BYTES, snapshot->bytes + part_start(&header, index),
           part_size(&header));
    return PART_HEADER_BYTES + part_size(&header);
}

static Assembly *assembly_for(PartCollector *collector, const PartHeader *header) {
    for (int i = 0; i < PARTS_IN_FLIGHT; i++) {
        Assembly *assembly = &collector->assemblies[i];
        if (assembly->size == header->whole_size && assembly->count == header->count &&
            assembly->tick_bits == header->tick_bits)
            return assembly;
    }
    Assembly *assembly = &collector->assemblies[collector->next];
    collector->next = (collector->next + 1) % PARTS_IN_FLIGHT;
    assembly->tick_bits = header->tick_bits;
    assembly->size = header->whole_size;
    assembly->count = header->count;
    assembly->missing = UINT64_MAX >> (PARTS_MAX - header->count);
    return assembly;
}

PartResult parts_collect(PartCollector *collector, const uint8_t *packet, size_t size,
                         Stream *whole) {
    Stream stream = stream_reader(packet, size);
    PartHeader header = {0};
    code_header(&stream, &header);
    if (stream.failed || size != PART_HEADER_BYTES + part_size(&header)) return PART_MALFORMED;

    Assembly *assembly = assembly_for(collector, &header);
    memcpy(assembly->bytes + part_start(&header, header.index), packet + PART_HEADER_BYTES,
           part_size(&header));
    assembly->missing &= ~(UINT64_C(1) << header.index);
    if (assembly->missing != 0) return PART_KEPT;
    *whole = stream_reader(assembly->bytes, assembly->size);
    assembly->size = 0;
    return PART_COMPLETES;
}

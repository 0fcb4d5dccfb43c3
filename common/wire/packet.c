#include "wire/packet.h"

#include <assert.h>

enum { COUNT_BITS = 6, MAX_INPUT_LEAD = INT16_MAX };
_Static_assert(1 << COUNT_BITS == INPUTS_MAX_TICKS, "every coded count fits");

Tick tick_code(Stream *stream, Tick tick, Tick near) {
    uint32_t low = stream_bits(stream, tick, 16);
    return stream_reads(stream) ? tick_add(near, (int16_t)(uint16_t)(low - near)) : tick;
}

static void code_type(Stream *stream, PacketType type) {
    assert(stream->version > 0 && "a packet's stream needs stream_versioned");
    if (stream_bits(stream, type, 8) != type) stream->failed = true;
}

static void code_run(Stream *stream, Input *inputs, int32_t count) {
    Input before = {0};
    for (int32_t i = 0; i < count; i++) {
        if (stream_flag(stream, !input_equal(inputs[i], before)))
            before = input_code(stream, inputs[i]);
        inputs[i] = before;
    }
}

void input_packet_code(Stream *stream, InputPacket *packet, Tick near) {
    code_type(stream, PACKET_INPUTS);
    packet->epoch = (uint8_t)stream_bits(stream, packet->epoch, EPOCH_BITS);
    packet->snapshot_tick = tick_code(stream, packet->snapshot_tick, near);
    packet->snapshots_received = (uint8_t)stream_bits(stream, packet->snapshots_received, 8);
    packet->newest_tick = tick_code(stream, packet->newest_tick, near);
    packet->count = (int32_t)stream_bits(stream, (uint32_t)packet->count - 1, COUNT_BITS) + 1;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        packet->has_seat[seat] = stream_flag(stream, packet->has_seat[seat]);
        if (packet->has_seat[seat]) code_run(stream, packet->inputs[seat], packet->count);
    }
    if (!stream_since(stream, 2)) return;
    packet->sequence = (uint8_t)stream_bits(stream, packet->sequence, SEQUENCE_BITS);
    packet->snapshot_waited = stream_golomb(stream, packet->snapshot_waited, 0, MAX_WAITED_TICKS);
    packet->lacks_baseline = stream_flag(stream, packet->lacks_baseline);
    area_code(stream, &packet->in_view);
}

void snapshot_header_code(Stream *stream, SnapshotHeader *header, Tick near) {
    code_type(stream, PACKET_SNAPSHOT);
    header->tick = tick_code(stream, header->tick, near);
    header->baseline_age = stream_golomb(stream, header->baseline_age, 1, FRAME_MAX_BASELINE_AGE);
    header->has_heard = stream_flag(stream, header->has_heard);
    if (header->has_heard) {
        header->epoch = (uint8_t)stream_bits(stream, header->epoch, EPOCH_BITS);
        int32_t lead = tick_diff(header->newest_input, header->tick);
        lead = stream_residual(stream, int_clamp(lead, -MAX_INPUT_LEAD, MAX_INPUT_LEAD), 1);
        header->newest_input =
            tick_add(header->tick, stream_check(stream, lead, -MAX_INPUT_LEAD, MAX_INPUT_LEAD));
        header->late_inputs = (uint8_t)stream_bits(stream, header->late_inputs, 8);
        if (stream_since(stream, 2)) {
            header->input_waited = stream_golomb(stream, header->input_waited, 1, MAX_WAITED_TICKS);
            header->inputs_lost = stream_golomb(stream, header->inputs_lost, 0, SEQUENCE_COUNT - 1);
        }
    }
    header->has_exact = stream_flag(stream, header->has_exact);
    header->skipped = stream_since(stream, 2)
                          ? stream_golomb(stream, header->skipped, 0, SNAPSHOT_MAX_SKIPPED)
                          : 0;
    header->is_culled = stream_since(stream, 2) && stream_flag(stream, header->is_culled);
}

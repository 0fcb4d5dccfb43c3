#include "net/framing.h"

#include "net/bytes.h"

#include <string.h>

enum {
    ID_SIZE = 2,
    NEEDS_ACKNOWLEDGING = ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE,
    UNSEQUENCED = ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED | ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED,
};

/* Fragments are missing because one makes ENet allocate whatever size it claims. */
static const size_t ALLOWED_COMMAND_SIZES[ENET_PROTOCOL_COMMAND_MASK + 1] = {
    [ENET_PROTOCOL_COMMAND_ACKNOWLEDGE] = sizeof(ENetProtocolAcknowledge),
    [ENET_PROTOCOL_COMMAND_VERIFY_CONNECT] = sizeof(ENetProtocolVerifyConnect),
    [ENET_PROTOCOL_COMMAND_DISCONNECT] = sizeof(ENetProtocolDisconnect),
    [ENET_PROTOCOL_COMMAND_PING] = sizeof(ENetProtocolPing),
    [ENET_PROTOCOL_COMMAND_SEND_RELIABLE] = sizeof(ENetProtocolSendReliable),
    [ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED] = sizeof(ENetProtocolSendUnsequenced),
    [ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT] = sizeof(ENetProtocolBandwidthLimit),
    [ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE] = sizeof(ENetProtocolThrottleConfigure),
};

FrameHeader framing_read_header(const uint8_t *data, size_t size) {
    if (size < ID_SIZE) return (FrameHeader){.peer = FRAMING_NO_PEER};
    uint64_t word = bytes_get(data, ID_SIZE);
    return (FrameHeader){.peer = (PeerId)(word & ENET_PROTOCOL_MAXIMUM_PEER_ID),
                         .session = (uint8_t)((word & ENET_PROTOCOL_HEADER_SESSION_MASK) >>
                                              ENET_PROTOCOL_HEADER_SESSION_SHIFT)};
}

bool framing_read_connect(const uint8_t *data, size_t size, ConnectRequest *request) {
    ENetProtocolConnect connect;
    if (size != sizeof(ENetProtocolHeader) + sizeof connect) return false;
    memcpy(&connect, data + sizeof(ENetProtocolHeader), sizeof connect);
    *request = (ConnectRequest){connect.connectID, ENET_NET_TO_HOST_32(connect.data)};
    uint32_t channels = ENET_NET_TO_HOST_32(connect.channelCount);
    return bytes_get(data, ID_SIZE) == (ENET_PROTOCOL_HEADER_FLAG_SENT_TIME | FRAMING_NO_PEER) &&
           connect.header.command == (ENET_PROTOCOL_COMMAND_CONNECT | NEEDS_ACKNOWLEDGING) &&
           ENET_NET_TO_HOST_16(connect.outgoingPeerID) < FRAMING_NO_PEER &&
           channels >= CHANNEL_COUNT && channels <= ENET_PROTOCOL_MAXIMUM_CHANNEL_COUNT &&
           ENET_NET_TO_HOST_32(connect.mtu) >= ENET_PROTOCOL_MINIMUM_MTU;
}

size_t ENET_CALLBACK framing_shorten(void *context, const ENetBuffer *buffers, size_t buffer_count,
                                     size_t size, enet_uint8 *out, size_t capacity) {
    (void)context;
    (void)size;
    if (buffer_count != 2 || *(const uint8_t *)buffers[0].data != UNSEQUENCED ||
        buffers[1].dataLength > capacity)
        return 0;
    memcpy(out, buffers[1].data, buffers[1].dataLength);
    return buffers[1].dataLength;
}

static size_t lengthen(uint8_t *data, size_t size) {
    ENetProtocolSendUnsequenced command = {
        .header = {.command = UNSEQUENCED, .channelID = CHANNEL_UNRELIABLE},
        .dataLength = ENET_HOST_TO_NET_16((uint16_t)(size - ID_SIZE))};
    memmove(data + ID_SIZE + sizeof command, data + ID_SIZE, size - ID_SIZE);
    memcpy(data + ID_SIZE, &command, sizeof command);
    data[0] &= (uint8_t) ~(ENET_PROTOCOL_HEADER_FLAG_COMPRESSED >> 8);
    return size + sizeof command;
}

typedef enum { COMMAND_KEEP, COMMAND_SKIP, COMMAND_MALFORMED } CommandFate;

static bool is_message_size(size_t size) {
    return size > 0 && size <= TRANSPORT_MAX_PAYLOAD;
}

static CommandFate vet_reliable(const ENetProtocol *command, const FrameRules *rules,
                                size_t *data_size) {
    *data_size = ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
    if (command->header.channelID != CHANNEL_RELIABLE || !is_message_size(*data_size))
        return COMMAND_MALFORMED;
    uint16_t sequence = ENET_NET_TO_HOST_16(command->header.reliableSequenceNumber);
    uint16_t ahead = (uint16_t)(sequence - rules->delivered);
    return ahead > rules->max_ahead && ahead <= INT16_MAX ? COMMAND_SKIP : COMMAND_KEEP;
}

static CommandFate vet(ENetProtocol *command, const FrameRules *rules, FrameSummary *summary,
                       size_t *data_size) {
    int number = command->header.command & ENET_PROTOCOL_COMMAND_MASK;
    if (command->header.command == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE)
        summary->acknowledgements++;
    else
        summary->other_commands++;

    switch (number) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: return vet_reliable(command, rules, data_size);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        /* We number these ourselves, as the short form has no number. The encryption finds
         * duplicates, and does not take a late message for one as ENet can. */
        command->sendUnsequenced.unsequencedGroup = ENET_HOST_TO_NET_16(summary->unsequenced_group);
        summary->unsequenced_group++;
        *data_size = ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
        return command->header.channelID == CHANNEL_UNRELIABLE && is_message_size(*data_size)
                   ? COMMAND_KEEP
                   : COMMAND_MALFORMED;
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
        /* ENet would throw away the messages that it has not handed over, such as a goodbye. */
        summary->disconnects = true;
        return COMMAND_SKIP;
    /* These three could each switch on a throttle that drops unreliable messages. */
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
        command->verifyConnect.incomingBandwidth = command->verifyConnect.outgoingBandwidth = 0;
        return rules->from_server ? COMMAND_KEEP : COMMAND_MALFORMED;
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        command->bandwidthLimit.incomingBandwidth = command->bandwidthLimit.outgoingBandwidth = 0;
        return COMMAND_KEEP;
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
        command->throttleConfigure.packetThrottleDeceleration = 0;
        return COMMAND_KEEP;
    default: return COMMAND_KEEP;
    }
}

FrameSummary framing_filter(uint8_t *data, size_t size, FrameRules rules) {
    const FrameSummary malformed = {.unsequenced_group = rules.unsequenced_group};
    if (size <= ID_SIZE) return malformed;
    uint64_t flags = bytes_get(data, ID_SIZE) & ENET_PROTOCOL_HEADER_FLAG_MASK;
    if (flags == ENET_PROTOCOL_HEADER_FLAG_MASK) return malformed;
    if (flags == ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) size = lengthen(data, size);

    FrameSummary summary = malformed;
    size_t at = flags == ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader) : ID_SIZE;
    if (at >= size) return malformed;
    summary.size = at;
    while (at < size) {
        size_t command_size = ALLOWED_COMMAND_SIZES[data[at] & ENET_PROTOCOL_COMMAND_MASK];
        if (command_size == 0 || command_size > size - at) return malformed;
        ENetProtocol command = {0};
        memcpy(&command, data + at, command_size);
        at += command_size;

        size_t data_size = 0;
        CommandFate fate = vet(&command, &rules, &summary, &data_size);
        if (fate == COMMAND_MALFORMED || data_size > size - at) return malformed;
        if (fate == COMMAND_KEEP) {
            memcpy(data + summary.size, &command, command_size);
            memmove(data + summary.size + command_size, data + at, data_size);
            summary.size += command_size + data_size;
        }
        at += data_size;
    }
    return summary;
}

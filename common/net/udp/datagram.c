#include "net/udp/datagram.h"

#include "net/bytes.h"
#include "net/udp/known_enet.h"

#include <string.h>

_Static_assert((int)DATAGRAM_NO_PEER == (int)ENET_PROTOCOL_MAXIMUM_PEER_ID,
               "the id of no peer is ENet's");

_Static_assert(DATAGRAM_MAX_OVERHEAD == sizeof(ENetProtocolHeader) + DATAGRAM_TAG_SIZE +
                                            sizeof(ENetProtocolSendUnsequenced),
               "the longer of the two commands that carry a message");

enum { PROBE_CHANNEL = 0xFE };

enum { ID_SIZE = 2, NEEDS_ACKNOWLEDGING = ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE };

/* A command without a size here is refused. That includes fragments, because one makes ENet
 * allocate whatever total size it claims. */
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

static size_t tag_offset(uint64_t first_word) {
    return first_word & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? sizeof(ENetProtocolHeader) : ID_SIZE;
}

DatagramHeader datagram_read_header(const uint8_t *data, size_t size) {
    const DatagramHeader unreadable = {.peer = DATAGRAM_NO_PEER};
    if (size < ID_SIZE) return unreadable;
    uint64_t word = bytes_get(data, ID_SIZE);
    DatagramHeader header = {.peer = (PeerId)(word & ENET_PROTOCOL_MAXIMUM_PEER_ID),
                             .session = (uint8_t)((word & ENET_PROTOCOL_HEADER_SESSION_MASK) >>
                                                  ENET_PROTOCOL_HEADER_SESSION_SHIFT),
                             .is_short = word & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED};
    header.size = tag_offset(word) + (header.is_short ? 0 : DATAGRAM_TAG_SIZE);
    if (size <= header.size || (header.is_short && header.size != ID_SIZE)) return unreadable;
    if (!header.is_short) header.tag = datagram_read_tag(data);
    return header;
}

bool datagram_read_connect(const uint8_t *data, size_t size, ConnectRequest *request) {
    enum { COMMAND_AT = sizeof(ENetProtocolHeader) + DATAGRAM_TAG_SIZE };
    ENetProtocolConnect connect;
    if (size != COMMAND_AT + sizeof connect) return false;
    memcpy(&connect, data + COMMAND_AT, sizeof connect);
    *request = (ConnectRequest){connect.connectID, ENET_NET_TO_HOST_32(connect.data)};
    uint32_t channels = ENET_NET_TO_HOST_32(connect.channelCount);
    return bytes_get(data, ID_SIZE) == (ENET_PROTOCOL_HEADER_FLAG_SENT_TIME | DATAGRAM_NO_PEER) &&
           bytes_get(data + sizeof(ENetProtocolHeader), DATAGRAM_TAG_SIZE) == 0 &&
           connect.header.command == (ENET_PROTOCOL_COMMAND_CONNECT | NEEDS_ACKNOWLEDGING) &&
           ENET_NET_TO_HOST_16(connect.outgoingPeerID) < DATAGRAM_NO_PEER &&
           channels >= CHANNEL_COUNT && channels <= ENET_PROTOCOL_MAXIMUM_CHANNEL_COUNT &&
           ENET_NET_TO_HOST_32(connect.mtu) >= ENET_PROTOCOL_MINIMUM_MTU;
}

void datagram_write_short(uint8_t *datagram, uint16_t peer, uint8_t session, const uint8_t *message,
                          size_t size) {
    uint64_t word = ENET_PROTOCOL_HEADER_FLAG_COMPRESSED | peer |
                    (uint64_t)session << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    memcpy(bytes_put(datagram, DATAGRAM_SHORT_HEADER_SIZE, word), message, size);
}

uint32_t datagram_read_tag(const uint8_t *header) {
    uint32_t tag;
    memcpy(&tag, header + tag_offset(bytes_get(header, ID_SIZE)), sizeof tag);
    return tag;
}

void datagram_set_connect_id(uint8_t *datagram, size_t size, uint32_t id) {
    DatagramHeader header = datagram_read_header(datagram, size);
    uint8_t *command = datagram + header.size;
    int number = *command & ENET_PROTOCOL_COMMAND_MASK;
    if (number == ENET_PROTOCOL_COMMAND_CONNECT) {
        memcpy(command + offsetof(ENetProtocolConnect, connectID), &id, sizeof id);
        return;
    }
    memcpy(command - DATAGRAM_TAG_SIZE, &id, sizeof id);
    /* ENet acknowledges nothing until this is acknowledged, so no command comes before it. */
    if (number == ENET_PROTOCOL_COMMAND_VERIFY_CONNECT)
        memcpy(command + offsetof(ENetProtocolVerifyConnect, connectID), &id, sizeof id);
}

static uint8_t *put_command(uint8_t *at, unsigned number, unsigned channel, size_t sequence) {
    at = bytes_put(at, 1, number | NEEDS_ACKNOWLEDGING);
    return bytes_put(bytes_put(at, 1, channel), 2, sequence);
}

/* A probe needs nothing new of its receiver. It is a PING whose acknowledgement repeats its channel
 * and sequence number, and so tells the size. Its padding is reliable messages that are too far
 * ahead to be kept, and there are two as one may not be that long. */
void datagram_write_probe(uint8_t *datagram, size_t size, DatagramHeader to,
                          uint16_t last_reliable) {
    enum { FAR_AHEAD = 0x4000 };
    memset(datagram, 0, size);
    bytes_put(datagram, ID_SIZE,
              ENET_PROTOCOL_HEADER_FLAG_SENT_TIME | (uint64_t)to.peer |
                  (uint64_t)to.session << ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    uint8_t *at = datagram + sizeof(ENetProtocolHeader);
    memcpy(at, &to.tag, DATAGRAM_TAG_SIZE);
    at = put_command(at + DATAGRAM_TAG_SIZE, ENET_PROTOCOL_COMMAND_PING, PROBE_CHANNEL, size);
    for (size_t left = 2; left > 0; left--) {
        size_t padding = (size_t)(datagram + size - at) / left - sizeof(ENetProtocolSendReliable);
        at = put_command(at, ENET_PROTOCOL_COMMAND_SEND_RELIABLE, CHANNEL_RELIABLE,
                         (uint16_t)(last_reliable + FAR_AHEAD));
        at = bytes_put(at, 2, padding) + padding;
    }
}

typedef enum { COMMAND_KEEP, COMMAND_SKIP, COMMAND_TO_INBOX, COMMAND_MALFORMED } CommandFate;

static bool is_message_size(size_t size) {
    return size > 0 && size <= TRANSPORT_MAX_PAYLOAD;
}

static CommandFate vet_reliable(const ENetProtocol *command, const DatagramRules *rules,
                                size_t *data_size) {
    *data_size = ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
    if (command->header.channelID != CHANNEL_RELIABLE || !is_message_size(*data_size))
        return COMMAND_MALFORMED;
    uint16_t sequence = ENET_NET_TO_HOST_16(command->header.reliableSequenceNumber);
    uint16_t ahead = (uint16_t)(sequence - rules->delivered);
    return ahead > rules->max_ahead && ahead <= INT16_MAX ? COMMAND_SKIP : COMMAND_KEEP;
}

static CommandFate vet_acknowledgement(const ENetProtocol *command, DatagramSummary *summary) {
    if (command->header.channelID != PROBE_CHANNEL) return COMMAND_KEEP;
    size_t size = ENET_NET_TO_HOST_16(command->acknowledge.receivedReliableSequenceNumber);
    if (size > summary->probe_answered) summary->probe_answered = size;
    return COMMAND_SKIP;
}

static CommandFate vet(ENetProtocol *command, const DatagramRules *rules, DatagramSummary *summary,
                       size_t *data_size) {
    int number = command->header.command & ENET_PROTOCOL_COMMAND_MASK;
    if (command->header.command == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE)
        summary->acknowledgements++;
    else
        summary->other_commands++;

    switch (number) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: return vet_acknowledgement(command, summary);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: return vet_reliable(command, rules, data_size);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        *data_size = ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
        return command->header.channelID == CHANNEL_UNRELIABLE && is_message_size(*data_size)
                   ? COMMAND_TO_INBOX
                   : COMMAND_MALFORMED;
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
        /* On a DISCONNECT, ENet discards the messages that it has not handed over yet, such as the
         * reason for a kick. So it never sees one, and udp_poll ends the peer after them. */
        summary->disconnects = true;
        return COMMAND_SKIP;
    /* With these three commands a peer could switch on ENet's throttle, which drops unreliable
     * messages. The fields that would do so are cleared. */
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

static bool filter_commands(uint8_t *data, size_t size, DatagramHeader header,
                            const DatagramRules *rules, Inbox *inbox, DatagramSummary *summary) {
    size_t kept = header.size;
    for (size_t at = header.size; at < size;) {
        size_t command_size = ALLOWED_COMMAND_SIZES[data[at] & ENET_PROTOCOL_COMMAND_MASK];
        if (command_size == 0 || command_size > size - at) return false;
        ENetProtocol command = {0};
        memcpy(&command, data + at, command_size);
        at += command_size;

        size_t data_size = 0;
        CommandFate fate = vet(&command, rules, summary, &data_size);
        if (fate == COMMAND_MALFORMED || data_size > size - at) return false;
        if (fate == COMMAND_TO_INBOX)
            inbox_put(inbox, header.peer, data + at, data_size, rules->wait);
        if (fate == COMMAND_KEEP) {
            memcpy(data + kept, &command, command_size);
            memmove(data + kept + command_size, data + at, data_size);
            summary->size = kept += command_size + data_size;
        }
        at += data_size;
    }
    return true;
}

DatagramSummary datagram_filter(uint8_t *data, size_t size, DatagramRules rules, Inbox *inbox) {
    const DatagramSummary malformed = {.malformed = true, .other_commands = 1};
    DatagramHeader header = datagram_read_header(data, size);
    if (header.peer == DATAGRAM_NO_PEER) return malformed;
    if (header.is_short) {
        if (!is_message_size(size - header.size)) return malformed;
        inbox_put(inbox, header.peer, data + header.size, size - header.size, rules.wait);
        return (DatagramSummary){.other_commands = 1};
    }
    DatagramSummary summary = {0};
    size_t inbox_size = inbox->size;
    if (filter_commands(data, size, header, &rules, inbox, &summary)) return summary;
    inbox->size = inbox_size;
    return malformed;
}

#include "net/udp/udp_outgoing.h"

#include "net/udp/datagram.h"
#include "net/udp/udp_host.h"

#include <string.h>

static uint8_t *add_datagram(Udp *udp, const PeerSlot *slot, size_t size) {
    return udp_add_datagram(udp, &(UdpPath){slot->address, slot->local}, size);
}

static DatagramHeader header_to(const Udp *udp, PeerId id) {
    const ENetPeer *peer = &udp->bridge.host->peers[id];
    return (DatagramHeader){.peer = peer->outgoingPeerID,
                            .session = peer->outgoingSessionID,
                            .tag = udp->slots[id].connect_id};
}

void udp_send_short(Udp *udp, PeerId id, const uint8_t *message, size_t size) {
    PeerSlot *slot = &udp->slots[id];
    ENetPeer *peer = &udp->bridge.host->peers[id];
    path_mtu_note_sent(&slot->mtu, DATAGRAM_SHORT_HEADER_SIZE + size);
    datagram_write_short(add_datagram(udp, slot, DATAGRAM_SHORT_HEADER_SIZE + size),
                         peer->outgoingPeerID, peer->outgoingSessionID, message, size);
    peer->outgoingUnsequencedGroup++; /* as if ENet had sent it; its numbers count both forms */
}

void udp_probe_path(Udp *udp, PeerId id, Micros wait) {
    PeerSlot *slot = &udp->slots[id];
    size_t sizes[PATH_MTU_SIZE_COUNT];
    size_t count = path_mtu_probes_due(&slot->mtu, udp->now, wait, sizes);
    const ENetChannel *channels = udp->bridge.host->peers[id].channels;
    for (size_t i = 0; channels && i < count; i++)
        datagram_write_probe(add_datagram(udp, slot, sizes[i]), sizes[i], header_to(udp, id),
                             channels[CHANNEL_RELIABLE].outgoingReliableSequenceNumber);
}

/* ENet does not say whom a datagram is for, but its tag does. ENet goes through its peers in order,
 * so the search starts where the last one ended. */
static PeerId find_receiver(Udp *udp, uint32_t tag) {
    if (!udp->is_server) return 0;
    for (PeerId tried = 0; tried < udp->table.limit; tried++) {
        PeerId id = (udp->last_receiver + tried) % udp->table.limit;
        if (udp->slots[id].state != PEER_SLOT_FREE && udp->slots[id].enet_id == tag)
            return udp->last_receiver = id;
    }
    return NO_PEER;
}

/* How many pieces the command at `piece` has: itself, and its message if it carries one. */
static size_t pieces_of_command(const ENetBuffer *piece) {
    const ENetProtocolCommandHeader *command = piece->data;
    int number = command->command & ENET_PROTOCOL_COMMAND_MASK;
    return number == ENET_PROTOCOL_COMMAND_SEND_RELIABLE ||
                   number == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED
               ? 2
               : 1;
}

static size_t total_size(const ENetBuffer *pieces, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) size += pieces[i].dataLength;
    return size;
}

static void send_commands(Udp *udp, const PeerSlot *slot, const ENetBuffer *header,
                          const ENetBuffer *pieces, size_t count) {
    size_t size = header->dataLength + total_size(pieces, count);
    uint8_t *datagram = add_datagram(udp, slot, size);
    memcpy(datagram, header->data, header->dataLength);
    uint8_t *at = datagram + header->dataLength;
    for (size_t i = 0; i < count; at += pieces[i++].dataLength)
        memcpy(at, pieces[i].data, pieces[i].dataLength);
    if (udp->is_server) datagram_set_connect_id(datagram, size, slot->connect_id);
}

/* ENet packs commands up to the MTU of the handshake. Lowering that later would leave it trying for
 * ever to fit a longer message that is already queued, so its datagrams are split here instead. */
void udp_send_for_enet(void *context, const ENetBuffer *pieces, size_t count) {
    Udp *udp = context;
    udp_adopt_admitted(udp);
    const ENetBuffer *header = &pieces[0];
    PeerId id = find_receiver(udp, datagram_read_tag(header->data));
    if (id == NO_PEER) return;
    PeerSlot *slot = &udp->slots[id];
    path_mtu_note_sent(&slot->mtu, total_size(pieces, count));

    size_t first = 1, size = header->dataLength;
    for (size_t next = first; next < count; next += pieces_of_command(&pieces[next])) {
        size_t command_size = total_size(&pieces[next], pieces_of_command(&pieces[next]));
        if (next > first && size + command_size > slot->mtu.size) {
            send_commands(udp, slot, header, &pieces[first], next - first);
            first = next;
            size = header->dataLength;
        }
        size += command_size;
    }
    send_commands(udp, slot, header, &pieces[first], count - first);
}

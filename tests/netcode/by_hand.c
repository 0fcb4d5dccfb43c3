#include "netcode/by_hand.h"

#include "base/text.h"
#include "net/secret.h"

#define STEP (5 * MILLISECOND)

ByHand by_hand_connect(Rig *rig) {
    ByHand hand = {.rig = rig, .slot = NO_SLOT};
    hand.transport = rig_connect_by_hand(rig, &hand.peer);
    return hand;
}

void by_hand_close(ByHand *hand) {
    transport_destroy(hand->transport);
}

Message by_hand_hello(const char *name) {
    Message message = {
        .type = MESSAGE_HELLO,
        .hello = {PROTOCOL_MIN, PROTOCOL_MAX, RULES_VERSION, .has_seat = {true}},
    };
    secret_generate(message.hello.token, TOKEN_SIZE);
    text_copy(message.hello.names[0], PLAYER_NAME_SIZE, name);
    return message;
}

ByHand by_hand_join(Rig *rig, const char *name) {
    ByHand hand = by_hand_connect(rig);
    Message message = by_hand_hello(name);
    by_hand_send(&hand, &message);
    rig_insist(rig, by_hand_await(&hand, MESSAGE_STAGE_OFFER, &message), "no stage was offered");
    by_hand_send(&hand,
                 &(Message){.type = MESSAGE_STAGE_READY, .answer.serial = message.offer.serial});
    by_hand_idle(&hand, 100 * MILLISECOND);
    return hand;
}

void by_hand_send_bytes(ByHand *hand, Channel channel, const void *bytes, size_t size) {
    if (hand->disconnected) return;
    transport_send(hand->transport, hand->peer, channel, bytes, size);
    transport_flush(hand->transport, hand->rig->now);
}

void by_hand_send(ByHand *hand, const Message *message) {
    EncodedMessage encoded;
    message_encode(&encoded, message, PROTOCOL_MAX);
    by_hand_send_bytes(hand, CHANNEL_RELIABLE, encoded.bytes, encoded.size);
}

void by_hand_send_inputs(ByHand *hand, InputPacket packet) {
    uint8_t bytes[INPUTS_MAX_BYTES];
    Stream stream = stream_versioned(stream_writer(bytes, sizeof bytes), PROTOCOL_MAX);
    input_packet_code(&stream, &packet, 0);
    by_hand_send_bytes(hand, CHANNEL_UNRELIABLE, bytes, stream_size(&stream));
}

static bool holds(ByHand *hand, const TransportEvent *event, MessageType type, Message *message) {
    hand->disconnected |= event->kind == TRANSPORT_DISCONNECTED;
    if (event->kind != TRANSPORT_RECEIVED || event->channel != CHANNEL_RELIABLE) return false;
    Stream packet = stream_reader(event->data, event->size);
    for (MessageResult result; message_next(&packet, PROTOCOL_MAX, message, &result);) {
        if (message->type == MESSAGE_SEAT && message->seat == 0) hand->slot = message->slot;
        if (message->type == type || type == BY_HAND_ANY) return true;
    }
    return false;
}

static bool await_for(ByHand *hand, MessageType type, Message *message, Micros limit) {
    Rig *rig = hand->rig;
    for (Micros end = rig->now + limit; rig->now < end && !hand->disconnected;) {
        rig_run(rig, STEP);
        for (TransportEvent event; transport_poll(hand->transport, rig->now, &event);)
            if (holds(hand, &event, type, message)) return true;
        transport_flush(hand->transport, rig->now);
    }
    return false;
}

bool by_hand_await(ByHand *hand, MessageType type, Message *message) {
    return await_for(hand, type, message, 20 * SECOND);
}

void by_hand_idle(ByHand *hand, Micros duration) {
    /* No server sends a hello. */
    await_for(hand, MESSAGE_HELLO, &(Message){0}, duration);
}

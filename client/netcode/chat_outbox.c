#include "netcode/chat_outbox.h"

#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

static void show_unsent(Cues *cues, const char *text, bool is_certain) {
    char notice[2 * CHAT_TEXT_SIZE];
    snprintf(notice, sizeof notice, "%s: %.*s", is_certain ? "Not sent" : "Perhaps not sent",
             CHAT_TEXT_SIZE, text);
    Cue cue = {.kind = CUE_CHAT, .body = NO_SLOT, .other = NO_SLOT};
    utf8_clean(cue.text, sizeof cue.text, notice);
    cues_add(cues, &cue);
}

static void forget_oldest(ChatOutbox *outbox, int32_t count) {
    outbox->count -= count;
    outbox->sent_count = int_max(outbox->sent_count - count, 0);
    memmove(outbox->lines, outbox->lines + count, (size_t)outbox->count * sizeof(ChatLine));
}

void chat_outbox_add(ChatOutbox *outbox, int32_t seat, const char *text, Cues *cues) {
    if (outbox->count == CHAT_OUTBOX_LINES) {
        show_unsent(cues, text, true);
        return;
    }
    ChatLine *line = &outbox->lines[outbox->count++];
    *line = (ChatLine){.seat = seat, .number = ++outbox->last_number};
    utf8_clean(line->text, sizeof line->text, text);
}

void chat_outbox_take_loss(ChatOutbox *outbox, bool is_for_good, Cues *cues) {
    int32_t given_up = outbox->sent_unnumbered ? outbox->sent_count : 0;
    if (is_for_good) given_up = outbox->count;
    for (int32_t i = 0; i < given_up; i++) show_unsent(cues, outbox->lines[i].text, false);
    forget_oldest(outbox, given_up);
    outbox->sent_count = 0;
}

void chat_outbox_send(ChatOutbox *outbox, const ServerConnection *connection) {
    if (!connection->welcomed || outbox->count == 0) return;
    outbox->sent_unnumbered = server_connection_protocol(connection) == 1;
    /* A version 1 server confirms no line, so the transport's acknowledgements have to do. */
    if (outbox->sent_unnumbered &&
        transport_peer_info(connection->transport, connection->peer).queued_bytes == 0)
        forget_oldest(outbox, outbox->sent_count);
    for (; outbox->sent_count < outbox->count; outbox->sent_count++) {
        const ChatLine *line = &outbox->lines[outbox->sent_count];
        Message message = {.type = MESSAGE_SAY, .seat = line->seat, .line_number = line->number};
        memcpy(message.text, line->text, sizeof line->text);
        server_connection_send(connection, &message);
    }
}

void chat_outbox_confirm(ChatOutbox *outbox, uint32_t number) {
    int32_t confirmed = 0;
    while (confirmed < outbox->count && outbox->lines[confirmed].number <= number) confirmed++;
    forget_oldest(outbox, confirmed);
    if (number > outbox->last_number) outbox->last_number = number;
}

#include "host/chat.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

static const Rate CHAT_RATE = {.interval = 2 * SECOND, .burst = 4};

void chat_announce(const Seating *seating, int32_t slot, const char *text) {
    Message message = {.type = MESSAGE_CHAT, .slot = slot};
    utf8_clean(message.text, sizeof message.text, text);
    broadcast_scoreboard(seating->broadcast); /* so that everybody knows the speaker */
    broadcast_send(seating->broadcast, &message);
    seating_report(seating, (HostEvent){.kind = HOST_CHAT, .slot = slot, .text = message.text});
}

static void confirm(const Couch *couch, uint32_t number) {
    connection_send(couch->connection, &(Message){.type = MESSAGE_SAID, .line_number = number});
}

void chat_resume(const Couch *couch) {
    if (couch->last_line_number > 0 && couch->connection->protocol >= 2)
        confirm(couch, couch->last_line_number);
}

void chat_receive(const Seating *seating, Couch *couch, const Message *say, Micros now) {
    if (say->line_number > 0) {
        confirm(couch, say->line_number);
        if (say->line_number <= couch->last_line_number) return;
        couch->last_line_number = say->line_number;
    }
    int32_t slot = couch->slots[say->seat];
    if (slot == NO_SLOT || say->text[0] == '\0') return;
    if (seating_is_muted(seating, couch, now))
        connection_notify(couch->connection, "You are muted on this server.");
    else if (!rate_limit_take(&couch->chat, CHAT_RATE, now))
        connection_notify(couch->connection, "You are chatting too fast: that line was not sent.");
    else
        chat_announce(seating, slot, say->text);
}

void chat_tell_all(const Seating *seating, const char *format, ...) {
    char line[SENTENCE_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    Message message = {.type = MESSAGE_CHAT, .slot = NO_SLOT};
    utf8_clean(message.text, sizeof message.text, line);
    broadcast_send(seating->broadcast, &message);
}

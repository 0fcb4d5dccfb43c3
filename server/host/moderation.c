#include "host/moderation.h"

#include "base/text.h"
#include "host/chat.h"
#include "host/discipline.h"
#include "host/permission.h"

#include <string.h>

#define SHOWING_INTERVAL (200 * MILLISECOND)

/* Returns NULL unless the slot is a person's, who still has that name. */
static Couch *named_couch(const Seating *seating, const ModerationRequest *request) {
    if (request->slot == NO_SLOT ||
        strcmp(live_match_card(seating->live, request->slot)->name, request->name) != 0)
        return NULL;
    return seating->couch_of[request->slot];
}

static bool is_from_here(const Seating *seating, const Departure *departure) {
    return strcmp(departure->room, seating->config->code) == 0;
}

/* One who left while the request was on its way is still found, by name. */
static bool find_person(const Seating *seating, const ModerationRequest *request, Person *person) {
    const Couch *couch = named_couch(seating, request);
    if (couch) *person = seating_person(seating, couch, request->slot);
    const Departures *departures = &seating->commons->departures;
    for (int32_t i = 0; !couch && i < departures->count; i++) {
        const Departure *departure = &departures->all[i];
        bool is_meant = request->slot == NO_SLOT
                            ? departure->number == request->departure
                            : strcmp(departure->person.name, request->name) == 0;
        if (!is_meant || !is_from_here(seating, departure)) continue;
        *person = departure->person;
        return true;
    }
    return couch != NULL;
}

/* A ban of an address hits all who have it, so a moderator's leaves out one that others may have.
 * Returns what was done. */
static const char *ban(Seating *seating, const Couch *moderator, const Person *person, Micros now) {
    IpAddress ip = person->address.ip;
    bool by_address =
        !ip_is_private(ip) && !ip_is_loopback(ip) && !discipline_address_is_shared(seating, person);
    const HostHooks *hooks = seating->hooks;
    bool is_kept = (by_address || player_id_is_set(person->id)) && hooks->ban &&
                   hooks->ban(hooks->context, person, by_address);
    seating_report_order(seating, moderator, is_kept ? "ban" : "kick", person);
    if (is_kept) {
        /* The kick holds while the ban is being saved, and against a new key. */
        discipline_kick(seating, person, SANCTION_KICK_TIME, GOODBYE_BANNED,
                        "A moderator has banned you from this server for a day.", now);
        return "banned";
    }
    connection_notify(moderator->connection, "A ban needs a key or an address that is theirs "
                                             "alone. They are kicked for an hour instead.");
    discipline_kick(seating, person, SANCTION_ADDRESS_TIME, GOODBYE_KICKED,
                    "A moderator has kicked you from this server.", now);
    return "kicked";
}

static const char *carry_out(Seating *seating, const Couch *moderator, ModerationAct act,
                             const Person *person, Micros now) {
    if (act == MODERATE_BAN) return ban(seating, moderator, person, now);
    if (act == MODERATE_KICK) {
        seating_report_order(seating, moderator, "kick", person);
        discipline_kick(seating, person, SANCTION_KICK_TIME, GOODBYE_KICKED,
                        "A moderator has kicked you from this server.", now);
        return "kicked";
    }
    seating_report_order(seating, moderator, act == MODERATE_MUTE ? "mute" : "unmute", person);
    discipline_mute(seating, person, act == MODERATE_MUTE ? NEVER : now, now);
    return act == MODERATE_MUTE ? "muted" : "unmuted";
}

static void moderate(Seating *seating, Couch *couch, const ModerationRequest *request, Micros now) {
    if (!permission_check(couch, PERMISSION_MODERATE, now)) return;
    Person person, moderator = seating_person(seating, couch, couch_first_slot(couch));
    if (!find_person(seating, request, &person)) {
        connection_notify(couch->connection, "The server no longer knows that player.");
    } else if (person.is_moderator || person_is_same(&person, &moderator)) {
        connection_notify(couch->connection, "That player is a moderator.");
    } else {
        const char *done = carry_out(seating, couch, request->act, &person, now);
        chat_tell_all(seating, "%s %s %s.", moderator.name, done, person.name);
    }
}

static void call_vote(Moderation *moderation, const Couch *couch, const ModerationRequest *request,
                      Micros now) {
    const Couch *accused = named_couch(moderation->seating, request);
    if (accused)
        kick_vote_call(&moderation->vote, moderation->seating, couch, accused, request->slot, now);
    else
        connection_notify(couch->connection, "That player has left.");
}

/* This is how a 1.0 client votes. Outside a vote such a line is chat like any other. */
static bool take_vote_from_chat(Moderation *moderation, Couch *couch, const Message *say,
                                Micros now) {
    bool yes = text_is_keyword(say->text, "/yes");
    if (!moderation->vote.is_open || (!yes && !text_is_keyword(say->text, "/no"))) return false;
    Message empty = {.type = MESSAGE_SAY, .line_number = say->line_number};
    chat_receive(moderation->seating, couch, &empty, now); /* so that the line is confirmed */
    kick_vote_cast(&moderation->vote, moderation->seating, couch, yes);
    return true;
}

bool moderation_receive(Moderation *moderation, Couch *couch, const Message *message, Micros now) {
    if (message->type == MESSAGE_SAY) return take_vote_from_chat(moderation, couch, message, now);
    if (message->type != MESSAGE_MODERATE) return false;
    const ModerationRequest *request = &message->moderate;
    switch (request->act) {
    case MODERATE_KICK:
    case MODERATE_MUTE:
    case MODERATE_UNMUTE:
    case MODERATE_BAN: moderate(moderation->seating, couch, request, now); break;
    case MODERATE_CALL_VOTE: call_vote(moderation, couch, request, now); break;
    case MODERATE_VOTE_YES:
    case MODERATE_VOTE_NO:
        kick_vote_cast(&moderation->vote, moderation->seating, couch,
                       request->act == MODERATE_VOTE_YES);
        break;
    case MODERATE_NONE:
    case MODERATE_COUNT: break;
    }
    return true;
}

static bool is_back(Seating *seating, const Person *person) {
    FOR_EACH_COUCH (couch, seating) {
        Person seated = seating_person(seating, couch, NO_SLOT);
        if (person_is_same(&seated, person)) return true;
    }
    return false;
}

static void add_moderators_part(Seating *seating, ModerationView *view, Micros now) {
    view->is_moderator = true;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++)
        if (seating->couch_of[slot] && seating_is_muted(seating, seating->couch_of[slot], now))
            view->muted_slots[slot / 8] |= (uint8_t)(1 << slot % 8);
    const Departures *departures = &seating->commons->departures;
    for (int32_t i = 0; i < departures->count && view->departure_count < SHOWN_DEPARTURES; i++) {
        const Departure *departure = &departures->all[i];
        if (!is_from_here(seating, departure) || is_back(seating, &departure->person)) continue;
        ShownDeparture *shown = &view->departures[view->departure_count++];
        shown->number = departure->number;
        shown->muted = sanctions_end(&seating->commons->mutes, &departure->person, now) > now;
        text_copy(shown->name, sizeof shown->name, departure->person.name);
    }
}

static void show(Moderation *moderation, const Couch *couch, Micros now) {
    Connection *connection = couch->connection;
    ModerationView view;
    memset(&view, 0, sizeof view);
    kick_vote_show(&moderation->vote, couch, &view.vote);
    if (couch->is_moderator) add_moderators_part(moderation->seating, &view, now);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): padding could only cause a resend */
    if (memcmp(&view, &connection->shown, sizeof view) == 0) return;
    memcpy(&connection->shown, &view, sizeof view);
    connection_send(connection, &(Message){.type = MESSAGE_MODERATION, .moderation = view});
}

/* It waits for the client's first input, or it could fade behind the download of a map. */
static void show_motd(const Seating *seating, Couch *couch) {
    if (couch->has_seen_motd || !couch->connection->track.has_heard) return;
    couch->has_seen_motd = true;
    if (seating->config->motd[0]) connection_notify(couch->connection, seating->config->motd);
}

void moderation_update(Moderation *moderation, Micros now) {
    Seating *seating = moderation->seating;
    kick_vote_settle(&moderation->vote, seating, now);
    if (moderation->kicks_seen != seating->commons->kicks_imposed)
        discipline_dismiss_the_kicked(seating, now);
    moderation->kicks_seen = seating->commons->kicks_imposed;
    if (now < moderation->next_showing) return;
    moderation->next_showing = now + SHOWING_INTERVAL;
    FOR_EACH_COUCH (couch, seating) {
        if (!couch->connection) continue;
        show(moderation, couch, now);
        show_motd(seating, couch);
    }
}

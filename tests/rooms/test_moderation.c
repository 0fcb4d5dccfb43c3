/* Moderators, kicks, mutes and votes, between real clients and a server with rooms. */
#include "rooms/visits.h"

#include <stdio.h>

#define HOME IPV4(81, 2, 0, 1)
#define PROXY IPV4(172, 17, 0, 1)

enum { NO_KEY = 0, MODERATOR_KEY = 200 };

/* What a real server keeps outside its rooms. */
static struct {
    const Rig *rig;
    PlayerId ids[32];
    Micros since[32];
    int32_t count, bans;
    bool banned_address, is_locked;
    PlayerId moderator;
    char last_order[128];
} records;

static void recognise(void *context, PlayerId id, Recognition *recognition) {
    (void)context;
    recognition->is_moderator = player_id_is_same(id, records.moderator);
    for (int32_t i = records.count - 1; i >= 0; i--)
        if (player_id_is_same(id, records.ids[i])) recognition->known_since = records.since[i];
    recognition->is_locked_out = records.is_locked && recognition->known_since == NEVER;
}

static void note(void *context, const HostEvent *event) {
    (void)context;
    if (event->kind == HOST_ORDER && player_id_is_same(event->id, records.moderator))
        snprintf(records.last_order, sizeof records.last_order, "%s %s %s", event->name,
                 event->text, event->other_name);
    if (event->kind != HOST_JOINED) return;
    records.ids[records.count] = event->id;
    records.since[records.count++] = records.rig->now;
}

static bool keep_ban(void *context, const Person *person, bool by_address) {
    (void)context;
    (void)person;
    records.bans++;
    records.banned_address = by_address;
    return true;
}

static RigConfig server_config(void) {
    memset(&records, 0, sizeof records);
    RigConfig config = rig_default_config();
    config.encrypted = true;
    config.host.max_rooms = 2;
    config.hooks.recognise = recognise;
    config.hooks.on_event = note;
    config.hooks.ban = keep_ban;
    return config;
}

static Rig *start(RigConfig config) {
    Rig *rig = rig_create(&config);
    records.rig = rig;
    return rig;
}

/* `code` is NULL to make a room. */
static Guest *come_to(Rig *rig, const char *code, const char *name, uint8_t key, IpAddress ip) {
    GuestConfig config = visitor(name, code ? ROOM_JOIN : ROOM_MAKE, code ? code : "");
    config.client.secret.bytes[0] = key;
    config.ip = ip;
    Guest *guest = rig_join(rig, &config);
    rig_run(rig, A_MOMENT / 2);
    return guest;
}

static Guest *come(Rig *rig, const char *name, uint8_t key, IpAddress ip) {
    return come_to(rig, "", name, key, ip);
}

static Guest *moderator_in(Rig *rig, const char *code) {
    Guest *guest = come_to(rig, code, "Mod", MODERATOR_KEY, IP_ANY);
    records.moderator = records.ids[records.count - 1];
    host_set_moderator(rooms_find(rig->rooms, code), records.moderator, true);
    rig_run(rig, A_MOMENT / 2);
    return guest;
}

static void act(Rig *rig, const Guest *guest, ModerationAct what, const Guest *whom) {
    ModerationRequest request = {.act = what, .slot = whom ? guest_slot(whom) : NO_SLOT};
    if (whom) text_copy(request.name, sizeof request.name, card_of(guest, whom)->name);
    client_moderate(guest->client, &request);
    rig_run(rig, A_MOMENT / 2);
}

static bool can_chat(Rig *rig, const Guest *guest) {
    client_say(guest->client, 0, "Hello");
    rig_run(rig, A_MOMENT / 2);
    return strcmp(guest->last_chat, "Hello") == 0;
}

static void leave(Rig *rig, Guest *guest) {
    guest_leave(guest);
    rig_run(rig, A_MOMENT / 2);
}

TEST(a_guest_or_an_owner_who_sends_a_moderators_message_is_refused) {
    Rig *rig = start(server_config());
    Guest *ada = come(rig, "Ada", 1, IP_ANY);
    ByHand hand = by_hand_join(rig, "Eve");
    for (ModerationAct what = MODERATE_KICK; what <= MODERATE_BAN; what++) {
        Message message = {.type = MESSAGE_MODERATE, .moderate = {what, guest_slot(ada), "Ada", 0}};
        by_hand_send(&hand, &message);
        require(by_hand_await(&hand, MESSAGE_CHAT, &message));
        assert_string_equal(message.text, "Only a moderator can do that.");
    }
    assert_true(can_chat(rig, ada));
    Guest *owner = come_to(rig, NULL, "Owner", 2, IP_ANY),
          *bo = come_to(rig, code_of(owner), "Bo", 3, IP_ANY);
    act(rig, owner, MODERATE_BAN, bo);
    assert_never_dropped(bo);
    assert_int_equal(records.bans, 0);
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(a_mute_holds_by_key_and_by_address_in_every_room_but_spares_the_family) {
    Rig *rig = start(server_config());
    Guest *mod = moderator_in(rig, ""), *eve = come(rig, "Eve", 1, HOME),
          *sister = come(rig, "Sister", 2, HOME);
    act(rig, mod, MODERATE_MUTE, eve);
    assert_string_equal(records.last_order, "Mod mute Eve");
    assert_true(moderation_view_is_muted(client_moderation(mod->client), guest_slot(eve)));
    assert_false(client_moderation(sister->client)->is_moderator);
    assert_false(can_chat(rig, eve));
    leave(rig, eve);
    leave(rig, sister);
    assert_true(can_chat(rig, come(rig, "Sister", 2, HOME)));
    assert_false(can_chat(rig, come_to(rig, NULL, "Eve", 1, IP_ANY)));
    assert_false(can_chat(rig, come(rig, "No key", NO_KEY, HOME)));
    Guest *disguised = come(rig, "New key", 3, HOME);
    assert_false(can_chat(rig, disguised));
    act(rig, mod, MODERATE_UNMUTE, disguised);
    assert_true(can_chat(rig, disguised));
    rig_destroy(rig);
}

TEST(a_kick_holds_for_five_minutes_in_every_room) {
    Rig *rig = start(server_config());
    Guest *mod = moderator_in(rig, ""), *eve = come(rig, "Eve", 1, HOME),
          *twin = come_to(rig, NULL, "Eve", 1, IP_ANY);
    act(rig, mod, MODERATE_KICK, eve);
    assert_refused(eve, GOODBYE_KICKED, "A moderator has kicked you");
    assert_refused(twin, GOODBYE_KICKED, "from this server");
    leave(rig, mod);
    assert_refused(come_to(rig, NULL, "Eve", 1, IP_ANY), GOODBYE_KICKED, "in 5 minutes");
    assert_refused(come(rig, "New key", 2, HOME), GOODBYE_KICKED, "at your address");
    assert_refused(come(rig, "No key", NO_KEY, HOME), GOODBYE_KICKED, "at your address");
    rig_run(rig, 300 * SECOND);
    assert_never_dropped(come(rig, "Eve", 1, HOME));
    rig_destroy(rig);
}

TEST(behind_a_proxy_only_the_key_is_hit) {
    Rig *rig = start(server_config());
    Guest *mod = moderator_in(rig, ""), *eve = come(rig, "Eve", 1, PROXY),
          *ada = come(rig, "Ada", 2, PROXY);
    act(rig, mod, MODERATE_BAN, eve);
    assert_refused(eve, GOODBYE_BANNED, "for a day");
    assert_true(records.bans == 1 && !records.banned_address);
    assert_never_dropped(ada);
    assert_never_dropped(come(rig, "Newcomer", 3, PROXY));
    act(rig, mod, MODERATE_BAN, come(rig, "Old", NO_KEY, PROXY));
    assert_int_equal(records.bans, 1);
    assert_refused(come(rig, "Old", NO_KEY, PROXY), GOODBYE_KICKED, "60 minutes");
    assert_never_dropped(come(rig, "Another", 4, PROXY));
    rig_destroy(rig);
}

TEST(one_who_has_left_can_be_banned_and_the_slots_next_holder_is_safe) {
    Rig *rig = start(server_config());
    Guest *mod = moderator_in(rig, ""), *eve = come(rig, "Eve", 1, HOME);
    int32_t slot = guest_slot(eve);
    leave(rig, eve);
    Guest *ada = come(rig, "Ada", 2, IP_ANY);
    client_moderate(mod->client, &(ModerationRequest){MODERATE_KICK, slot, "Eve", 0});
    const ModerationView *view = client_moderation(mod->client);
    assert_string_equal(view->departures[0].name, "Eve");
    client_moderate(mod->client,
                    &(ModerationRequest){MODERATE_BAN, NO_SLOT, "", view->departures[0].number});
    rig_run(rig, A_MOMENT);
    assert_never_dropped(ada);
    assert_true(records.bans == 1 && records.banned_address);
    assert_string_equal(ada->last_chat, "Mod banned Eve.");
    rig_destroy(rig);
}

TEST(an_owners_kick_holds_for_that_room_alone_and_not_for_a_moderator) {
    Rig *rig = start(server_config());
    Guest *owner = come_to(rig, NULL, "Owner", 2, IP_ANY),
          *eve = come_to(rig, code_of(owner), "Eve", 1, HOME);
    order(rig, owner, ORDER_KICK, guest_slot(eve));
    assert_refused(come_to(rig, code_of(owner), "Eve", 1, IP_ANY), GOODBYE_KICKED,
                   "from this room");
    assert_never_dropped(come(rig, "Eve", 1, HOME));
    Guest *mod = moderator_in(rig, code_of(owner));
    order(rig, owner, ORDER_KICK, guest_slot(mod));
    assert_never_dropped(mod);
    rig_destroy(rig);
}

TEST(a_moderator_changes_the_main_rooms_match_until_demoted) {
    RigConfig config = server_config();
    config.host.bots = 2;
    config.host.rotation_modes[0] = (EntryMode){.is_set = true, .mode = MODE_LAST};
    Rig *rig = start(config);
    Guest *mod = moderator_in(rig, "");
    assert_int_equal(status_of(mod)->mode, MODE_LAST);
    RoomSettings settings = settings_of(mod);
    settings.mode = MODE_HILL;
    change(rig, mod, settings);
    order(rig, mod, ORDER_RESTART, NO_SLOT);
    assert_int_equal(status_of(mod)->mode, MODE_HILL);
    assert_string_equal(records.last_order, "Mod restart ");
    host_set_moderator(rig->host, records.moderator, false);
    order(rig, mod, ORDER_RESTART, NO_SLOT);
    assert_contains(mod->last_chat, "Only the room's owner");
    assert_false(client_room(mod->client)->may_manage ||
                 client_moderation(mod->client)->is_moderator);
    rig_destroy(rig);
}

TEST(a_vote_needs_most_addresses_and_each_has_one) {
    Rig *rig = start(server_config());
    Guest *eve = come(rig, "Eve", 1, IP_ANY), *ada = come(rig, "Ada", 2, HOME),
          *puppet = come(rig, "Puppet", 3, HOME);
    act(rig, ada, MODERATE_CALL_VOTE, eve);
    assert_contains(ada->last_chat, "two other addresses");
    Guest *bo = come(rig, "Bo", NO_KEY, IP_ANY), *cy = come(rig, "Cy", 4, IP_ANY);
    act(rig, ada, MODERATE_CALL_VOTE, eve);
    assert_string_equal(eve->last_chat, "Kick Eve? 1 for, 0 against, 2 needed.");
    assert_true(client_moderation(cy->client)->vote.may_vote);
    act(rig, puppet, MODERATE_VOTE_YES, NULL);
    assert_contains(puppet->last_chat, "voted already");
    Guest *late = come(rig, "Late", 5, IP_ANY);
    act(rig, late, MODERATE_VOTE_YES, NULL);
    assert_never_dropped(eve);
    client_say(bo->client, 0, "/yes");
    rig_run(rig, A_MOMENT);
    assert_refused(eve, GOODBYE_KICKED, "voted to kick you");
    assert_refused(come(rig, "Eve", 1, IP_ANY), GOODBYE_KICKED, "from this room");

    act(rig, puppet, MODERATE_CALL_VOTE, cy);
    assert_contains(puppet->last_chat, "every two minutes");
    act(rig, bo, MODERATE_CALL_VOTE, cy);
    rig_run(rig, 30 * SECOND);
    assert_string_equal(cy->last_chat, "The vote to kick Cy has failed.");
    assert_false(client_moderation(cy->client)->vote.is_open);
    rig_destroy(rig);
}

TEST(a_client_with_no_key_and_a_token_of_zeros_can_be_muted_and_kicked) {
    Rig *rig = start(server_config());
    Guest *mod = moderator_in(rig, "");
    ByHand hand = by_hand_connect(rig);
    Message message = by_hand_hello("Eve");
    memset(message.hello.token, 0, TOKEN_SIZE);
    by_hand_send(&hand, &message);
    by_hand_idle(&hand, A_MOMENT);
    ModerationRequest request = {MODERATE_MUTE, guest_slot(mod) + 1, "Eve", 0};
    client_moderate(mod->client, &request);
    by_hand_idle(&hand, A_MOMENT);
    assert_true(moderation_view_is_muted(client_moderation(mod->client), request.slot));
    request.act = MODERATE_KICK;
    client_moderate(mod->client, &request);
    require(by_hand_await(&hand, MESSAGE_GOODBYE, &message));
    assert_int_equal(message.goodbye.reason, GOODBYE_KICKED);
    by_hand_close(&hand);
    rig_destroy(rig);
}

TEST(a_new_key_does_not_dodge_a_vote_that_is_under_way) {
    Rig *rig = start(server_config());
    Guest *eve = come(rig, "Eve", 1, HOME), *sister = come(rig, "Sister", 2, HOME),
          *ada = come(rig, "Ada", 3, IP_ANY), *bo = come(rig, "Bo", 4, IP_ANY);
    act(rig, ada, MODERATE_CALL_VOTE, eve);
    leave(rig, eve);
    Guest *disguised = come(rig, "Innocent", 5, HOME);
    act(rig, bo, MODERATE_VOTE_YES, NULL);
    assert_refused(disguised, GOODBYE_KICKED, "from this room");
    assert_never_dropped(sister);
    rig_destroy(rig);
}

TEST(an_owner_cannot_kick_a_second_window_and_so_themselves) {
    Rig *rig = start(server_config());
    Guest *owner = come_to(rig, NULL, "Ada", 1, HOME),
          *window = come_to(rig, code_of(owner), "Tab", 1, HOME);
    order(rig, owner, ORDER_KICK, guest_slot(window));
    assert_never_dropped(owner);
    assert_contains(owner->last_chat, "your own key");
    rig_destroy(rig);
}

TEST(a_token_does_not_bring_another_key_into_a_locked_server) {
    Rig *rig = start(server_config());
    GuestConfig keyless = visitor("Old", ROOM_JOIN, "");
    keyless.client.token[0] = 1;
    rig_join(rig, &keyless);
    records.is_locked = true;
    GuestConfig stranger = keyless;
    stranger.client.secret.bytes[0] = 2;
    assert_refused(rig_join(rig, &stranger), GOODBYE_OTHER, "locked");
    assert_never_dropped(rig_join(rig, &keyless));
    rig_destroy(rig);
}

TEST(the_message_of_the_day_is_shown_once_and_follows_a_reload) {
    RigConfig config = server_config();
    text_copy(config.host.motd, sizeof config.host.motd, "Be kind.");
    Rig *rig = start(config);
    Guest *ada = come(rig, "Ada", 1, IP_ANY);
    assert_string_equal(ada->last_chat, "Be kind.");
    text_copy(config.host.motd, sizeof config.host.motd, "Finals at nine.");
    rig_reconfigure(rig, &config.host);
    assert_string_equal(come(rig, "Bo", 2, IP_ANY)->last_chat, "Finals at nine.");
    assert_int_equal(ada->cue_counts[CUE_CHAT], 1);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guest_or_an_owner_who_sends_a_moderators_message_is_refused),
        cmocka_unit_test(a_mute_holds_by_key_and_by_address_in_every_room_but_spares_the_family),
        cmocka_unit_test(a_kick_holds_for_five_minutes_in_every_room),
        cmocka_unit_test(behind_a_proxy_only_the_key_is_hit),
        cmocka_unit_test(one_who_has_left_can_be_banned_and_the_slots_next_holder_is_safe),
        cmocka_unit_test(an_owners_kick_holds_for_that_room_alone_and_not_for_a_moderator),
        cmocka_unit_test(a_moderator_changes_the_main_rooms_match_until_demoted),
        cmocka_unit_test(a_vote_needs_most_addresses_and_each_has_one),
        cmocka_unit_test(a_client_with_no_key_and_a_token_of_zeros_can_be_muted_and_kicked),
        cmocka_unit_test(a_new_key_does_not_dodge_a_vote_that_is_under_way),
        cmocka_unit_test(an_owner_cannot_kick_a_second_window_and_so_themselves),
        cmocka_unit_test(a_token_does_not_bring_another_key_into_a_locked_server),
        cmocka_unit_test(the_message_of_the_day_is_shown_once_and_follows_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* screens.h: every screen of the game, by the way to it. */
#pragma once

#include "app/screen_stack.h"
#include "app/screens/notice.h"

extern const Screen TITLE_SCREEN;
extern const Screen HOST_SETUP_SCREEN, JOIN_SCREEN, PASSWORD_SCREEN;

/* Shows app->room_list. A visit whose purpose is ROOM_LIST opens it. */
extern const Screen ROOMS_SCREEN;

/* Carries out app->plan, and stays under the match for as long as that lasts. */
extern const Screen VISIT_SCREEN;
extern const Screen CHANGED_KEY_SCREEN;
extern const Screen MATCH_SCREEN, CHAT_SCREEN, MENU_SCREEN, PLAYERS_SCREEN, INVITE_SCREEN;
extern const Screen ROOM_SETUP_SCREEN, ROOM_MAPS_SCREEN, ROOM_INVITE_SCREEN;

/* The second plays app->playback, and takes it over. */
extern const Screen REPLAYS_SCREEN, REPLAY_SCREEN;

extern const Screen SETTINGS_SCREEN, NAMES_SCREEN, OUTFIT_SCREEN, CONTROLS_SCREEN, REBIND_SCREEN;

#define REPLAYS_FOLDER "replays"

/* In CLIENT_CHECKING_KEY: trusts the server, or opens CHANGED_KEY_SCREEN, or fails. */
void trust_check(App *app);

/* See Edition.hosted_link. */
EndpointText invite_best_link(const App *app);

/* Opens REPLAY_SCREEN, or says why not. */
void replay_watch(App *app, const char *path);

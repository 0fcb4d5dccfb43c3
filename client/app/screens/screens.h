/* screens.h: every screen of the game, by the way to it. */
#pragma once

#include "app/screen_stack.h"
#include "app/screens/notice.h"

extern const Screen TITLE_SCREEN;
extern const Screen LOCAL_SETUP_SCREEN, HOST_SETUP_SCREEN, JOIN_SCREEN, PASSWORD_SCREEN;

/* Carries out app->plan, and stays under the match for as long as that lasts. */
extern const Screen VISIT_SCREEN;
extern const Screen CHANGED_KEY_SCREEN;
extern const Screen MATCH_SCREEN, CHAT_SCREEN, MENU_SCREEN, PLAYERS_SCREEN, INVITE_SCREEN;

/* The second plays app->playback, and takes it over. */
extern const Screen REPLAYS_SCREEN, REPLAY_SCREEN;

extern const Screen SETTINGS_SCREEN, NAMES_SCREEN, CONTROLS_SCREEN, REBIND_SCREEN;

#define REPLAYS_FOLDER "replays"
#define MAPS_FOLDER "maps"

/* In CLIENT_CHECKING_KEY: trusts the server, or opens CHANGED_KEY_SCREEN, or fails. */
void trust_check(App *app);

/* Opens REPLAY_SCREEN, or says why not. */
void replay_watch(App *app, const char *path);

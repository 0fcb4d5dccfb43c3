/* What the host tells friends. */
#include "app/screens/screens.h"
#include "net/udp/lookup.h"
#include "net/udp/query.h"
#include "platform/keyboard.h"

enum { WIDTH = 720, MAX_ADDRESSES = 3 };

typedef struct {
    IpAddress ips[MAX_ADDRESSES];
    size_t count;
    char advice[512];
    int copied; /* which address, from 1 */
} Invite;

static void write_advice(Invite *invite, unsigned port) {
    bool is_public = false;
    for (size_t i = 0; i < invite->count; i++) is_public |= !ip_is_private(invite->ips[i]);
    if (invite->count == 0) {
        snprintf(invite->advice, sizeof invite->advice,
                 "This machine is on no network, so nobody else can reach UDP port %u yet.", port);
    } else if (is_public) {
        snprintf(invite->advice, sizeof invite->advice,
                 "This machine has a public address, so friends can join from anywhere, if its "
                 "firewall lets UDP port %u in.",
                 port);
    } else {
        snprintf(invite->advice, sizeof invite->advice,
                 "Friends elsewhere need port forwarding: have your router send UDP port %u to %s, "
                 "and give them the router's public address, followed by :%u.",
                 port, ip_text(invite->ips[0]).text, port);
    }
}

static void open_invite(App *app, void *state) {
    Invite *invite = state;
    invite->count = ip_list_own(invite->ips, MAX_ADDRESSES);
    write_advice(invite, app->plan.server.port);
}

static void run_address(App *app, Invite *invite, Rect row, int index) {
    Ui *ui = &app->ui;
    AddressText address = address_text((NetAddress){invite->ips[index], app->plan.server.port});
    Plate plate = ui_plate(ui, ui_id("address", index), row, 0);
    ui_text(ui, rect_padded(row), address.text,
            (TextStyle){.size = TEXT_LARGE, .color = plate.ink});
    ui_text(ui, rect_padded(row), invite->copied == index + 1 ? "Copied" : "Copy",
            (TextStyle){TEXT_BODY, plate.dim_ink, ALIGN_RIGHT, false});
    if (plate.chosen && clipboard_copy(address.text)) invite->copied = index + 1;
}

static void run(App *app, void *state) {
    Invite *invite = state;
    Ui *ui = &app->ui;
    int port = app->plan.server.port;
    const char *lead = port >= DEFAULT_PORT && port < DEFAULT_PORT + DISCOVERY_PORT_COUNT
                           ? "Friends on your network find this game under \"Join a game\". They "
                             "can also type this address there:"
                           : "Friends on your network type this address under \"Join a game\":";
    float lead_height = invite->count ? ui_paragraph_height(ui, lead, WIDTH) : 0;
    float advice_height = ui_paragraph_height(ui, invite->advice, WIDTH);
    float rows = (float)(invite->count + 1) * (BUTTON_HEIGHT + GAP);
    Rect area = ui_panel(ui, "Invite friends", WIDTH, lead_height + advice_height + rows + 4 * GAP);
    if (invite->count) ui_paragraph(ui, cut_top(&area, lead_height), lead, THEME.text);
    for (int i = 0; i < (int)invite->count; i++)
        run_address(app, invite, cut_top(&area, BUTTON_HEIGHT), i);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    ui_paragraph(ui, rect_moved(area, 0, GAP), invite->advice, THEME.text);
    if (ui_main_button(ui, cut_right(&buttons, BUTTON_WIDTH), "OK") || ui_went_back(ui))
        screens_back(app);
}

const Screen INVITE_SCREEN = {
    .title = "Invite friends", .state_size = sizeof(Invite), .open = open_invite, .run = run};

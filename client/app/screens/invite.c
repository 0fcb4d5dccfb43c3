/* What the host tells friends. */
#include "app/screens/screens.h"
#include "net/udp/lookup.h"
#include "net/udp/query.h"
#include "platform/keyboard.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 800, MAX_OWN_ADDRESSES = 32, MAX_LOCAL_WAYS = 2, LABEL_WIDTH = 150 };

/* The ways to reach this game, a row each. A machine may be on several local networks. */
enum { WAY_PUBLIC, WAY_LOCAL, WAY_IPV6 = WAY_LOCAL + MAX_LOCAL_WAYS, WAY_COUNT };

typedef struct {
    IpAddress ips[WAY_COUNT]; /* IP_ANY where there is no such row */
    int copied;               /* which row, from 1 */
} Invite;

typedef struct {
    char text[1024];
} Advice;

static bool has_row(const IpAddress ips[WAY_COUNT], int row) {
    return !ip_is_any(ips[row]);
}

static void find_own_ips(Invite *invite) {
    IpAddress own[MAX_OWN_ADDRESSES];
    size_t count = ip_list_own(own, MAX_OWN_ADDRESSES);
    int local_rows = 0;
    for (const IpAddress *ip = own; ip < own + count; ip++) {
        int row = ip->family == IP_V4 ? WAY_PUBLIC : WAY_IPV6;
        if (ip_is_private(*ip)) {
            /* IPv4 comes first, and is easier to type. */
            if (local_rows == MAX_LOCAL_WAYS || (local_rows > 0 && ip->family == IP_V6)) continue;
            row = WAY_LOCAL + local_rows++;
        }
        if (!has_row(invite->ips, row)) invite->ips[row] = *ip;
    }
}

static void open_invite(App *app, void *state) {
    (void)app;
    find_own_ips(state);
}

static Advice advise_without_mapping(const App *app, const Invite *invite) {
    char forwarding[128] = "";
    if (has_row(invite->ips, WAY_LOCAL) && invite->ips[WAY_LOCAL].family == IP_V4 &&
        !app->mapping.is_behind_another_nat)
        snprintf(forwarding, sizeof forwarding,
                 " You can have your router send UDP port %d to %.15s by hand.",
                 app->plan.server.port, ip_text(invite->ips[WAY_LOCAL]).text);
    Advice advice;
    snprintf(advice.text, sizeof advice.text,
             "Only friends on your network can join%s: %s.%s%s A room on a server always works: "
             "join one, and make a room there.",
             has_row(invite->ips, WAY_IPV6) ? " over IPv4" : "",
             app->mapping.state == MAPPING_FAILED
                 ? app->mapping.problem.text
                 : "the router has not been asked to let others in",
             forwarding,
             has_row(invite->ips, WAY_IPV6)
                 ? " Friends who have IPv6 can try that address, if your router lets them in."
                 : "");
    return advice;
}

static Advice advise(const App *app, const Invite *invite) {
    const MappingStatus *mapping = &app->mapping;
    int port = app->plan.server.port;
    Advice advice;
    if (!has_row(invite->ips, WAY_PUBLIC) && !has_row(invite->ips, WAY_LOCAL) &&
        !has_row(invite->ips, WAY_IPV6))
        snprintf(advice.text, sizeof advice.text,
                 "This machine is on no network, so nobody else can reach UDP port %d yet.", port);
    else if (mapping->state == MAPPING_OPEN && mapping->problem.text[0])
        snprintf(advice.text, sizeof advice.text,
                 "Friends who have the game can join from anywhere, but not in a browser: %s.",
                 mapping->problem.text);
    else if (mapping->state == MAPPING_OPEN)
        return (Advice){"Your router lets friends in from anywhere, for as long as you host."};
    else if (has_row(invite->ips, WAY_PUBLIC))
        snprintf(advice.text, sizeof advice.text,
                 "This machine has a public address, so friends can join from anywhere, if its "
                 "firewall lets UDP port %d in.",
                 port);
    else if (mapping->state == MAPPING_ASKING)
        return (Advice){"Asking your router to let in friends from elsewhere…"};
    else
        return advise_without_mapping(app, invite);
    return advice;
}

/* The link, where a browser can follow it. The game takes a link as it does an address. */
static EndpointText invitation(const App *app, const IpAddress ips[WAY_COUNT], int row) {
    bool is_mapped = row == WAY_PUBLIC && app->mapping.state == MAPPING_OPEN;
    bool has_page = app->serves_page && (!is_mapped || app->mapping.has_tcp);
    AddressText address = address_text((NetAddress){ips[row], app->plan.server.port});
    EndpointText result;
    snprintf(result.text, sizeof result.text, has_page ? "http://%s/" : "%s", address.text);
    return result;
}

EndpointText invite_best_link(const App *app) {
    Invite invite = {0};
    find_own_ips(&invite);
    if (app->mapping.state == MAPPING_OPEN) invite.ips[WAY_PUBLIC] = app->mapping.public_ip;
    for (int row = 0; row < WAY_COUNT; row++)
        if (has_row(invite.ips, row)) return invitation(app, invite.ips, row);
    return (EndpointText){""};
}

static void run_row(App *app, Invite *invite, Rect rect, int row, const char *text) {
    Ui *ui = &app->ui;
    Plate plate = ui_plate(ui, ui_id("address", row), rect, 0);
    Rect inside = rect_padded(rect);
    const char *label = row == WAY_PUBLIC ? "Anywhere" : row == WAY_IPV6 ? "IPv6" : "Your network";
    ui_text(ui, cut_left(&inside, LABEL_WIDTH), label,
            (TextStyle){.size = TEXT_BODY, .color = plate.dim_ink});
    ui_text(ui, inside, text,
            (TextStyle){.size = strchr(text, '[') ? TEXT_SMALL : TEXT_LARGE, .color = plate.ink});
    ui_text(ui, inside, invite->copied == row + 1 ? "Copied" : "Copy",
            (TextStyle){TEXT_BODY, plate.dim_ink, ALIGN_RIGHT, false});
    if (plate.chosen && clipboard_copy(text)) invite->copied = row + 1;
}

static const char *lead_text(const App *app) {
    if (app->serves_page)
        return "Friends open a link in a browser, or paste it under \"Join a game\":";
    int port = app->plan.server.port;
    if (port >= DEFAULT_PORT && port < DEFAULT_PORT + DISCOVERY_PORT_COUNT)
        return "Friends on your network find this game under \"Join a game\". "
               "Others paste one of these there:";
    return "Friends paste one of these under \"Join a game\":";
}

static void run(App *app, void *state) {
    Invite *invite = state;
    Ui *ui = &app->ui;
    IpAddress ips[WAY_COUNT];
    memcpy(ips, invite->ips, sizeof ips);
    if (app->mapping.state == MAPPING_OPEN) ips[WAY_PUBLIC] = app->mapping.public_ip;
    int count = 0;
    for (int row = 0; row < WAY_COUNT; row++) count += has_row(ips, row);

    const char *lead = lead_text(app);
    Advice advice = advise(app, invite);
    float lead_height = count ? ui_paragraph_height(ui, lead, WIDTH) : 0;
    float advice_height = ui_paragraph_height(ui, advice.text, WIDTH);
    float rows = (float)(count + 1) * (BUTTON_HEIGHT + GAP);
    Rect area = ui_panel(ui, "Invite friends", WIDTH, lead_height + advice_height + rows + 4 * GAP);
    if (count) ui_paragraph(ui, cut_top(&area, lead_height), lead, THEME.text);
    for (int row = 0; row < WAY_COUNT; row++) {
        if (has_row(ips, row))
            run_row(app, invite, cut_top(&area, BUTTON_HEIGHT), row,
                    invitation(app, ips, row).text);
    }
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    ui_paragraph(ui, rect_moved(area, 0, GAP), advice.text, THEME.text);
    if (ui_main_button(ui, cut_right(&buttons, BUTTON_WIDTH), "OK") || ui_went_back(ui))
        screens_back(app);
}

const Screen INVITE_SCREEN = {
    .title = "Invite friends", .state_size = sizeof(Invite), .open = open_invite, .run = run};

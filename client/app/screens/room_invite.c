/* What a player on a server tells friends: the link, and in a room its code. */
#include "app/screens/screens.h"
#include "netcode/client_room.h"
#include "platform/keyboard.h"

enum { WIDTH = 800, LABEL_WIDTH = 70, COPY_WIDTH = 130 };

typedef struct {
    WidgetId tried; /* the row that was last chosen */
    bool was_copied;
} Invitation;

static void run_row(Ui *ui, Invitation *invitation, Rect rect, const char *label,
                    const char *text) {
    WidgetId id = ui_id(label, 0);
    Plate plate = ui_plate(ui, id, rect, 0);
    if (plate.chosen) *invitation = (Invitation){id, clipboard_copy(text)};
    const char *outcome = invitation->was_copied ? "Copied" : "Not copied";
    Rect inside = rect_padded(rect);
    ui_text(ui, cut_left(&inside, LABEL_WIDTH), label,
            (TextStyle){.size = TEXT_BODY, .color = plate.dim_ink});
    ui_text(ui, cut_right(&inside, COPY_WIDTH), invitation->tried == id ? outcome : "Copy",
            (TextStyle){TEXT_BODY, plate.dim_ink, ALIGN_RIGHT, false});
    bool fits = lettering_width(ui->painter, text, TEXT_LARGE) <= inside.w;
    ui_text(ui, inside, text,
            (TextStyle){.size = fits ? TEXT_LARGE : TEXT_SMALL, .color = plate.ink});
}

static void run(App *app, void *state) {
    Ui *ui = &app->ui;
    const RoomView *room = client_room(app->uplink.client);
    bool has_code = room->info.code[0] != '\0';
    char advice[256];
    snprintf(advice, sizeof advice, "%s %s",
             room->info.address.page_port
                 ? "Friends open the link in a browser, or paste it under \"Join a game\"."
                 : "Friends paste the link under \"Join a game\".",
             !has_code               ? ""
             : room->settings.listed ? "The room is also listed under this server's \"Rooms\"."
                                     : "The room is private: under this server's \"Rooms\", it "
                                       "takes the code.");
    float advice_height = ui_paragraph_height(ui, advice, WIDTH);
    Rect area = ui_panel(ui, "Invite friends", WIDTH,
                         (float)(2 + has_code) * (BUTTON_HEIGHT + GAP) + advice_height + 2 * GAP);
    run_row(ui, state, cut_top(&area, BUTTON_HEIGHT), "Link",
            room_link(room, &app->plan.server).text);
    if (has_code) run_row(ui, state, cut_top(&area, BUTTON_HEIGHT), "Code", room->info.code);
    Rect buttons = cut_bottom(&area, BUTTON_HEIGHT);
    ui_paragraph(ui, rect_moved(area, 0, GAP), advice, THEME.text);
    if (ui_main_button(ui, cut_right(&buttons, BUTTON_WIDTH), "OK") || ui_went_back(ui))
        screens_back(app);
}

const Screen ROOM_INVITE_SCREEN = {
    .title = "Invite friends", .state_size = sizeof(Invitation), .run = run};

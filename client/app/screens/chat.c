#include "view/hud/chat.h"
#include "app/screens/screens.h"

static void open_chat(App *app, void *state) {
    (void)app;
    *(TextField *)state = text_field_create("", CHAT_TEXT_SIZE);
}

static void run(App *app, void *state) {
    TextField *field = state;
    Ui *ui = &app->ui;
    bool sent = ui_field(ui, hud_chat_field(ui->painter), "", field, "Say something");
    /* While the link is down the words would be lost, so they stay in the field. */
    sent = sent && !(field->text[0] && client_state(app->uplink.client) == CLIENT_RECONNECTING);
    if (sent && field->text[0])
        client_say(app->uplink.client, seats_first(&app->seats), field->text);
    if (sent || ui_went_back(ui)) screens_back(app);
}

const Screen CHAT_SCREEN = {
    .title = "Chat", .state_size = sizeof(TextField), .open = open_chat, .run = run};

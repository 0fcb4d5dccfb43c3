#include "app/screens/match_seats.h"

const PlayerCard *match_seat_card(const App *app, int32_t seat) {
    int32_t slot = app->match_view.own_slots[seat];
    return slot == NO_SLOT || !app->seats.in_use[seat] ? NULL
                                                       : &app->match_view.board.players[slot];
}

void match_add_player(App *app, Device device) {
    int32_t seat = 0;
    while (seat < MAX_SEATS && client_seat_in_use(app->uplink.client, seat)) seat++;
    if (seat < MAX_SEATS) seat = client_add_seat(app->uplink.client, app_player_name(app, seat));
    if (seat >= 0 && seat < MAX_SEATS) seats_add(&app->seats, seat, device);
}

bool match_has_guests(const App *app) {
    return app->uplink.hosting && hosting_people(app->uplink.hosting) > seats_count(&app->seats);
}

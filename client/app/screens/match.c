/* A live match: inputs go to the client, and its scenes and cues to the stand. */
#include "app/screens/match_seats.h"

#include "app/screens/emote_picker.h"
#include "app/screens/hud_keys.h"
#include "app/screens/lobby.h"
#include "ui/thumb_controls.h"
#include "view/art/art.h"

/* The next map mostly comes in less, and a progress bar would only flash. */
static const Micros QUIET_LOADING = 300 * MILLISECOND;

typedef struct {
    LobbyControls lobby;
    EmotePicker emotes;
    KeyLabels labels, guest_labels[MAX_SEATS];
    HudKeys guest_keys[MAX_SEATS];
    Micros last_scene_at;
    bool in_control;    /* no other screen is over the match */
    bool shows_scores;  /* by a tap, which cannot be held */
    const char *caveat; /* about the connection, as last told */
    bool has_told_how_to_join;
} Live;

static bool anybody_has_role(const App *app, Role role) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerCard *card = match_seat_card(app, seat);
        if (card && card->role == role) return true;
    }
    return false;
}

static void send_inputs(App *app) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        client_set_input(app->uplink.client, seat,
                         seats_input(&app->seats, &app->settings.bindings, seat));
}

static void open_match(App *app, void *state) {
    Live *live = state;
    live->last_scene_at = app->now;
    app->seats = seats_create();
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        if (client_seat_in_use(app->uplink.client, seat)) seats_add(&app->seats, seat, NO_DEVICE);
    }
    match_view_reset(&app->match_view);
    /* A screen that opens over this one at once must already know whether this is a lobby. */
    app->match_view.scene = client_scene(app->uplink.client, app->now);
    if (app->match_view.scene) match_view_take_scene(&app->match_view);
    app->match_view.scene = NULL;
    const MapShelf *shelf = hosting_shelf(app->uplink.hosting);
    if (shelf && shelf->trouble.text[0]) hud_notice(app->match_view.hud, shelf->trouble.text);
    if (shelf && shelf->missing.text[0]) hud_notice(app->match_view.hud, shelf->missing.text);
    if (app->plan.kind != PLAN_HOST || app->serves_page) return;
    Error trouble;
    error_set(&trouble, "Browsers cannot join this game: %s.",
              hosting_page_trouble(app->uplink.hosting));
    hud_notice(app->match_view.hud, trouble.text);
}

static void close_match(App *app, void *state) {
    (void)state;
    app->match_view.options.room = NULL;
    app->match_view.options.link = NULL;
    window_show_cursor(app->window, true);
}

static bool ballot_is_open(const App *app) {
    const MatchStatus *status = &app->match_view.board.status;
    return status->phase == PHASE_RESULT && status->ballot_size > 0;
}

static void step_choice(App *app, int32_t seat, int step) {
    const PlayerCard *card = match_seat_card(app, seat);
    if (app->match_view.options.show_scoreboard) {
        app->match_view.options.scoreboard_page += step;
    } else if (ballot_is_open(app) && card) {
        client_vote(app->uplink.client, seat,
                    vote_beside(card->vote, step, app->match_view.board.status.ballot_size));
    } else if (!anybody_has_role(app, ROLE_PLAYING)) {
        match_view_follow_next(&app->match_view, step);
    }
}

static void act(App *app, int32_t seat, Intent intent) {
    MatchView *match_view = &app->match_view;
    switch (intent) {
    case INTENT_MENU: screens_open(app, &MENU_SCREEN); break;
    case INTENT_CHAT: screens_open(app, &CHAT_SCREEN); break;
    case INTENT_SCORES: match_view->options.scoreboard_page = 0; break;
    case INTENT_PREVIOUS: step_choice(app, seat, -1); break;
    case INTENT_NEXT: step_choice(app, seat, 1); break;
    case INTENT_NET_GRAPH:
        match_view->options.show_net_graph = !match_view->options.show_net_graph;
        break;
    case INTENT_BOXES: match_view->boxes = !match_view->boxes; break;
    case INTENT_VOTE_1:
    case INTENT_VOTE_2:
    case INTENT_VOTE_3:
    case INTENT_VOTE_4:
        if (ballot_is_open(app)) client_vote(app->uplink.client, seat, (int)intent - INTENT_VOTE_1);
        break;
    default: break;
    }
}

static void obey_click(App *app, const PointerEvent *click) {
    if (click->button == MOUSE_RIGHT) {
        screens_open(app, &MENU_SCREEN);
        return;
    }
    WindowSize window = window_size(app->window);
    int32_t choice =
        match_view_vote_at(&app->match_view, click->x / window.width, click->y / window.height);
    if (choice != NO_VOTE) client_vote(app->uplink.client, seats_first(&app->seats), choice);
}

static bool thumbs_steer(const App *app) {
    return anybody_has_role(app, ROLE_PLAYING) &&
           app->match_view.board.status.phase != PHASE_RESULT;
}

/* A spectator's tap on the stage goes on to the next player. */
static SeatEvent obey_finger(App *app, Live *live, const Event *event) {
    WindowSize window = window_size(app->window);
    SeatEvent meant = seats_touch(&app->seats, event, window, thumbs_steer(app));
    if (meant.pressed & intent_bit(INTENT_SCORES)) live->shows_scores = !live->shows_scores;
    if (event->kind == EVENT_POINTER_UP && !meant.pressed && !ballot_is_open(app))
        meant.pressed = intent_bit(INTENT_NEXT);
    return meant;
}

/* Returns whether a player has lost the means to play. */
static bool note_devices(App *app, Signal signal) {
    if (signal.kind == SIGNAL_PLUGGED) hud_notice(app->match_view.hud, "A gamepad is connected.");
    if (signal.kind != SIGNAL_UNPLUGGED) return signal.kind == SIGNAL_FOCUS_LOST;
    bool was_playing = seats_find(&app->seats, signal.device) != NO_SEAT;
    if (was_playing)
        hud_notice(app->match_view.hud,
                   "A gamepad was unplugged. Move with any free one to carry on.");
    return was_playing;
}

static bool handle(App *app, void *state, const Event *event, Signal signal) {
    bool on_top = screens_top(app) == &MATCH_SCREEN;
    if (!on_top && (signal.kind == SIGNAL_PRESS || signal.kind == SIGNAL_STICK)) return false;
    bool interrupted = note_devices(app, signal);
    SeatEvent meant = seats_handle(&app->seats, &app->settings.bindings, signal);
    if (!on_top) return false;
    if (lobby_controls_handle(app, &((Live *)state)->lobby, event)) return true;
    if (event->pointer.finger) meant = obey_finger(app, state, event);

    bool in_lobby = app->match_view.board.status.in_lobby;
    if (interrupted && app->plan.kind == PLAN_LOCAL && !app->unattended && !in_lobby)
        screens_open(app, &MENU_SCREEN);
    if (meant.wants_seat) match_add_player(app, meant.device);
    if (signal.kind == SIGNAL_PRESS) app->ui.by_pad = signal.device >= DEVICE_FIRST_PAD;
    if (event->kind == EVENT_POINTER_DOWN) obey_click(app, &event->pointer);
    if (meant.pressed & intent_bit(INTENT_READY)) lobby_toggle_ready(app, meant.device);
    for (Intent intent = 0; intent < INTENT_COUNT; intent++) {
        if (!(meant.pressed & intent_bit(intent))) continue;
        int32_t seat = meant.seat == NO_SEAT ? seats_first(&app->seats) : meant.seat;
        act(app, seat, intent);
        emote_picker_act(&((Live *)state)->emotes, app, seat, intent);
    }
    send_inputs(app); /* after each event, so that the shortest tap counts */
    return true;
}

static void rumble(App *app, const Cue *cue) {
    static const struct {
        float strength;
        int duration_ms;
    } RUMBLES[CUE_COUNT] = {[CUE_DASH] = {0.25F, 70},
                            [CUE_BUMP] = {0.2F, 50},
                            [CUE_HIT] = {0.7F, 140},
                            [CUE_RING_OUT] = {1, 320}};
    if (!app->settings.rumble || RUMBLES[cue->kind].duration_ms == 0) return;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (app->match_view.scene->own_slots[seat] == cue->body)
            device_rumble(app->seats.devices[seat], RUMBLES[cue->kind].strength,
                          RUMBLES[cue->kind].duration_ms);
    }
}

static void follow_seats(App *app, Live *live) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (!client_seat_in_use(app->uplink.client, seat)) seats_remove(&app->seats, seat);
        client_wish_outfit(app->uplink.client, seat, app->settings.outfits[seat]);
    }
    live->in_control = screens_top(app) == &MATCH_SCREEN;
    if (!live->in_control) seats_release_all(&app->seats);
    app->seats.thumbs.has_emotes = client_has_emotes(app->uplink.client);
    send_inputs(app);

    bool has_spare_pad = false;
    for (Device pad = DEVICE_FIRST_PAD; pad < DEVICE_COUNT; pad++)
        has_spare_pad |= app->devices.pads[pad - DEVICE_FIRST_PAD].plugged &&
                         seats_find(&app->seats, pad) == NO_SEAT;
    if (live->has_told_how_to_join || !has_spare_pad ||
        seats_find(&app->seats, NO_DEVICE) != NO_SEAT)
        return;
    live->has_told_how_to_join = true;
    hud_notice(app->match_view.hud, "A friend can join in: press Start on a free gamepad.");
}

static void set_hud_options(App *app, Live *live) {
    HudOptions *options = &app->match_view.options;
    Client *client = app->uplink.client;
    const PlayerCard *first = match_seat_card(app, seats_first(&app->seats));
    bool plays = anybody_has_role(app, ROLE_PLAYING);
    options->chat_open = screens_top(app) == &CHAT_SCREEN;
    options->menu_open = !live->in_control && !options->chat_open;
    live->shows_scores &= app->ui.by_touch;
    options->show_scoreboard =
        live->shows_scores || seats_is_held(&app->seats, &app->settings.bindings, INTENT_SCORES);
    options->stats = client_stats(client);
    options->server_name = client_server_name(client);
    options->reconnecting = client_state(client) == CLIENT_RECONNECTING;
    options->spectating = !plays && !anybody_has_role(app, ROLE_WAITING);
    options->show_hints = app->settings.hints;
    options->keys =
        hud_keys_make(&live->labels, &app->settings.bindings, &app->seats, app->ui.by_pad,
                      app->match_view.board.status.ballot_size, first ? first->vote : NO_VOTE);
    if (app->ui.by_touch)
        options->keys = hud_keys_of_seat(&live->labels, &app->settings.bindings, &app->seats,
                                         seats_first(&app->seats), true);
    if (plays) options->follow_slot = NO_SLOT;
}

/* Guests change from one evening to the next, so only the first seat's learning is saved. */
static void follow_hints(App *app, Live *live) {
    HudOptions *options = &app->match_view.options;
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        live->guest_keys[seat] =
            hud_keys_of_seat(&live->guest_labels[seat], &app->settings.bindings, &app->seats, seat,
                             app->ui.by_touch);
        options->guest_keys[seat] = app->seats.in_use[seat] ? &live->guest_keys[seat] : NULL;
    }
    if (hud_has_taught(app->match_view.hud)) app->settings.hints = options->show_hints = false;
}

static void tell_caveat(App *app, Live *live) {
    const char *caveat = app->plan.kind == PLAN_JOIN ? network_caveat(app->uplink.transport) : NULL;
    if (caveat && caveat != live->caveat) {
        hud_notice(app->match_view.hud, caveat);
        fprintf(stderr, "ringout: %s\n", caveat);
    }
    live->caveat = caveat;
}

static void update(App *app, void *state) {
    Live *live = state;
    MatchView *match_view = &app->match_view;
    follow_seats(app, live);
    tell_caveat(app, live);
    window_show_cursor(app->window, !live->in_control || ballot_is_open(app) ||
                                        match_view->board.status.in_lobby ||
                                        lobby_takes_ready(app));
    emote_picker_update(&live->emotes, app);
    client_set_input_delay(app->uplink.client, app_input_delay(app));

    match_view->scene = client_scene(app->uplink.client, app->now);
    if (!match_view->scene) return;
    live->last_scene_at = app->now;
    match_view_take_scene(match_view);
    for (Cue cue; client_next_cue(app->uplink.client, &cue);) {
        match_view_cue(match_view, &cue, app->audio);
        rumble(app, &cue);
    }
    set_hud_options(app, live);
    lobby_controls_update(app, &live->lobby);
    follow_hints(app, live);
    match_view_update(match_view, app->elapsed, app->elapsed);
    Rect seen = world_view_visible(match_view->world_view);
    client_set_view(app->uplink.client, (Viewport){seen.x, seen.y, seen.w, seen.h});
}

static void draw_scenery(App *app, void *state) {
    (void)state;
    if (app->match_view.scene) {
        match_view_draw(&app->match_view, &app->ui, app->settings.shake);
    } else {
        paint_backdrop(app->painter, app_seconds(app));
    }
}

static void run(App *app, void *state) {
    const Live *live = state;
    Ui *ui = &app->ui;
    if (ui->drawing) emote_picker_draw(&live->emotes, app);
    if (ui->by_touch) ui_thumb_controls(ui, &app->seats.thumbs, thumbs_steer(app));
    lobby_controls_run(app, &live->lobby);
    if (app->now - live->last_scene_at < QUIET_LOADING) return;
    Client *client = app->uplink.client;
    bool downloads = client_state(client) == CLIENT_DOWNLOADING;
    Rect area = ui_panel(ui, downloads ? "Fetching the next map" : "Waiting for the server", 560,
                         14 + 2 * GAP + CAPTION_HEIGHT);
    ui_progress(ui, cut_top(&area, 14), downloads ? client_download_share(client) : -1);
    ui_caption(ui, cut_bottom(&area, CAPTION_HEIGHT), "To leave, open the menu: Escape or Start.");
}

const Screen MATCH_SCREEN = {.title = "Match",
                             .state_size = sizeof(Live),
                             .open = open_match,
                             .close = close_match,
                             .handle = handle,
                             .update = update,
                             .draw_scenery = draw_scenery,
                             .run = run};

#include "app/dojo_scene.h"

#include "base/text.h"

void dojo_scene_start(DojoScene *scene, const Dojo *dojo, const char *pupil_name, Outfit outfit) {
    const World *world = &dojo->bout.world;
    ConfirmedState *confirmed = &scene->confirmed;
    confirmed_init(confirmed);
    confirmed->assets.stage = (Stage){.map = world->map, .backdrop = BACKDROP_FOREST};
    confirmed->assets.tuning = world->tuning;
    confirmed->assets.cadence = cadence_at_interval(&world->tuning, 1);
    confirmed->scene.own_slots[0] = PUPIL;

    Scoreboard *board = &confirmed->scoreboard.board;
    board->status =
        (MatchStatus){.phase = PHASE_WARMUP, .winner.slot = NO_SLOT, .hill_holder.slot = NO_SLOT};
    board->players[PUPIL] = (PlayerCard){.present = true, .outfit = outfit};
    board->players[PARTNER] = (PlayerCard){.present = true, .is_bot = true, .name = "Partner"};
    text_copy(board->players[PUPIL].name, PLAYER_NAME_SIZE, pupil_name);
    dojo_scene_follow(scene, dojo);
}

void dojo_scene_follow(DojoScene *scene, const Dojo *dojo) {
    const World *world = &dojo->bout.world;
    ConfirmedState *confirmed = &scene->confirmed;
    scene->before = scene->newest;
    frame_capture(&scene->newest, world, &dojo->bout.report, &scene->before);
    confirmed_cue_frames(confirmed, &scene->before, &scene->newest);
    confirmed->scene.stage_serial += scene->lesson != dojo->lesson;
    scene->lesson = dojo->lesson;
    for (int32_t index = 0; index < BOUT_BODIES; index++) {
        if (!(dojo->rung_out & 1U << index)) continue;
        const Body *body = &world->bodies[index];
        RingOut ring_out = {world->tick, index, NO_SLOT, body->x, body->y};
        confirmed_apply_message(confirmed,
                                &(Message){.type = MESSAGE_RING_OUT, .ring_out = ring_out});
    }
}

const Scene *dojo_scene_show(DojoScene *scene, float share) {
    Bracket bracket = {&scene->before, &scene->newest, share, 1};
    confirmed_show(&scene->confirmed, &bracket, scene->newest.tick, scene->newest.tick);
    return &scene->confirmed.scene;
}

bool dojo_scene_next_cue(DojoScene *scene, Cue *cue) {
    return cues_take(&scene->confirmed.cues, cue);
}

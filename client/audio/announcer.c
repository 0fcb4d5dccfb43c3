#include "audio/announcer.h"

#include "netcode/scene_facts.h"

enum { COUNTED_SECONDS = 3, LAST_SECONDS = 5 };

static bool has_a_stake(const Scene *scene) {
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = &scene->board->players[slot];
        if (scene_is_own(scene, slot) && card->role != ROLE_SPECTATOR && card->queue_place == 0)
            return true;
    }
    return false;
}

static Sound sound_of_result(const Scene *scene) {
    Side winner = scene->board->status.winner;
    if (winner.slot == NO_SLOT && winner.team == TEAM_NONE) return SOUND_ROUND_OVER;
    return scene_is_own_side(scene, winner) || !has_a_stake(scene) ? SOUND_WIN : SOUND_LOSE;
}

static Sound sound_of_second(Phase phase, int32_t seconds_left) {
    if (seconds_left <= 0) return SOUND_NONE;
    if (phase == PHASE_COUNTDOWN && seconds_left <= COUNTED_SECONDS) return SOUND_COUNTDOWN;
    return phase == PHASE_PLAY && seconds_left <= LAST_SECONDS ? SOUND_LAST_SECONDS : SOUND_NONE;
}

static Sound sound_of_new_phase(const Scene *scene, const Announcer *now) {
    switch (now->phase) {
    case PHASE_PLAY: return SOUND_GO;
    case PHASE_ROUND_OVER: return SOUND_ROUND_OVER;
    case PHASE_RESULT: return sound_of_result(scene);
    default: return sound_of_second(now->phase, now->seconds_left);
    }
}

Sound announcer_watch(Announcer *announcer, const Scene *scene) {
    Announcer before = *announcer;
    *announcer = (Announcer){0};
    if (!scene) return SOUND_NONE;
    const MatchStatus *status = &scene->board->status;
    *announcer = (Announcer){.watching = true,
                             .stage_serial = scene->stage_serial,
                             .phase = status->phase,
                             .seconds_left = scene_seconds_left(scene),
                             .crumbled_columns = scene->stage->map.crumbled_columns,
                             .own_hill = scene_is_own_side(scene, status->hill_holder)};
    if (!before.watching || before.stage_serial != scene->stage_serial) return SOUND_NONE;
    if (before.phase != status->phase) return sound_of_new_phase(scene, announcer);

    if (announcer->seconds_left == before.seconds_left + 1)
        announcer->seconds_left = before.seconds_left;
    Sound second = announcer->seconds_left < before.seconds_left
                       ? sound_of_second(status->phase, announcer->seconds_left)
                       : SOUND_NONE;
    if (second != SOUND_NONE) return second;
    if (announcer->own_hill && !before.own_hill) return SOUND_HILL_TAKEN;
    return announcer->crumbled_columns > before.crumbled_columns ? SOUND_CRUMBLE : SOUND_NONE;
}

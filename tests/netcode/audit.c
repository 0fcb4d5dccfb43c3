#include "netcode/audit.h"

#include "host/state.h"
#include "netcode/state.h"

#include <stdlib.h>

/* How many ticks of the host's world are kept: more than any snapshot takes to arrive. */
enum { TRUTHS = 1024 };

typedef struct {
    Tick tick;
    BodySet present;
    Body bodies[WORLD_MAX_BODIES];
    bool checked_by[RIG_MAX_GUESTS];
} Truth;

struct Audit {
    uint64_t checked;
    Tick newest;
    uint64_t snapshots_seen[RIG_MAX_GUESTS];
    Truth truths[TRUTHS];
};

void audit_attach(Rig *rig) {
    rig->audit = calloc(1, sizeof *rig->audit);
    rig_insist(rig, rig->audit, "there is no memory");
    rig->after_host_update = audit_host;
}

uint64_t audit_detach(Rig *rig) {
    uint64_t checked = rig->audit->checked;
    free(rig->audit);
    rig->audit = NULL;
    rig->after_host_update = NULL;
    return checked;
}

void audit_host(Rig *rig) {
    if (rig->host->live.history.count == 0) return;
    const StoredFrame *sent = history_newest(&rig->host->live.history);
    if (sent->frame.tick == rig->audit->newest) return;
    Truth *truth = &rig->audit->truths[sent->frame.tick % TRUTHS];
    *truth = (Truth){.tick = rig->audit->newest = sent->frame.tick};

    /* A host that was catching up has gone past the frame, and only its own copy is left. */
    const World *world = rig_world(rig);
    bool is_current = world->tick == truth->tick;
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++) {
        bool present = is_current ? world->bodies[body].present && !world->bodies[body].rung_out
                                  : body_set_has(&sent->frame.present, body);
        if (!present) continue;
        body_set_add(&truth->present, body);
        truth->bodies[body] = is_current ? world->bodies[body] : sent->bodies[body];
    }
}

static void check_look(const Rig *rig, const Look *look, const Body *body) {
    rig_insist(rig,
               int_abs(look->x * LOOK_UNIT - body->x) <= LOOK_UNIT / 2 &&
                   int_abs(look->y * LOOK_UNIT - body->y) <= LOOK_UNIT / 2,
               "a body is seen in the wrong place");
    rig_insist(rig,
               look->grounded == body->grounded && look->faces_left == body->faces_left &&
                   look->is_slime == body->is_slime && look->shielded == (body->shield_ticks > 0) &&
                   look->life == body->life % (1 << LOOK_LIFE_BITS),
               "a body is seen in the wrong state");
}

static void check_snapshot(const Rig *rig, const Snapshot *snapshot, const Truth *truth,
                           Cadence cadence) {
    rig_insist(rig, body_set_equal(&snapshot->coverage.on_stage, &truth->present),
               "a snapshot has the wrong bodies");
    FOR_EACH_BODY (body, &snapshot->frame.present)
        rig_insist(rig, body_set_has(&truth->present, body), "a body is held after it has gone");
    BodySet sent = culling_sent_bodies(&snapshot->coverage, truth->tick, cadence);
    FOR_EACH_BODY (body, &sent) {
        rig_insist(rig, frame_look(&snapshot->frame, body), "a body that was sent is missing");
        check_look(rig, &snapshot->frame.looks[body], &truth->bodies[body]);
    }
    FOR_EACH_BODY (body, &snapshot->exact)
        rig_insist(rig, body_set_has(&snapshot->coverage.nearby, body), "an exact body is culled");
    FOR_EACH_BODY (body, &snapshot->exact)
        rig_insist(rig, body_hash(&snapshot->bodies[body]) == body_hash(&truth->bodies[body]),
                   "an exact body differs from the server's");
}

void audit_frame(Rig *rig, Guest *guest, const Scene *scene) {
    (void)scene;
    Audit *audit = rig->audit;
    ptrdiff_t index = guest - rig->guests;
    const Client *client = guest->client;
    rig_insist(rig, client->stats.malformed == 0, "a client could not read what the host sent");
    if (client->stats.snapshots == audit->snapshots_seen[index]) return;
    audit->snapshots_seen[index] = client->stats.snapshots;

    for (int32_t i = 0; i < client->receiver.snapshots.count; i++) {
        const Snapshot *snapshot = client->receiver.snapshots.by_tick[i];
        Tick tick = snapshot->frame.tick;
        if (tick_diff(audit->newest, tick) >= TRUTHS) continue; /* checked long ago */
        Truth *truth = &audit->truths[tick % TRUTHS];
        rig_insist(rig, truth->tick == tick, "a snapshot is of a tick that was never sent");
        if (truth->checked_by[index]) continue;
        truth->checked_by[index] = true;
        check_snapshot(rig, snapshot, truth, client->confirmed.assets.cadence);
        audit->checked++;
    }
}

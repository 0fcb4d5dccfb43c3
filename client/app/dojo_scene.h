/* dojo_scene.h: the dojo's world as scenes and cues, such as a server or a replay gives. */
#pragma once

#include "dojo/dojo.h"
#include "netcode/confirmed.h"

/* It must stay where it is. It borrows the dojo's tiles, so there is nothing to free. */
typedef struct {
    ConfirmedState confirmed;
    Frame before, newest;
    LessonId lesson;
} DojoScene;

/* `scene` is zeroed. */
void dojo_scene_start(DojoScene *scene, const Dojo *dojo, const char *pupil_name, Outfit outfit);

/* After each step in which the world has moved. */
void dojo_scene_follow(DojoScene *scene, const Dojo *dojo);

/* At a share of the way from the step before to the newest. */
const Scene *dojo_scene_show(DojoScene *scene, float share);
bool dojo_scene_next_cue(DojoScene *scene, Cue *cue);

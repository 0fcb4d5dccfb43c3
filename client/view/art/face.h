/* face.h: a character's face and what it wears on its head, in the lengths of costume.h. */
#pragma once

#include "view/art/costume.h"
#include "view/art/stance.h"
#include "view/draw/sketch.h"

#define CHARACTER_EDGE 1.15F

void face_sketch_face(Sketch *sketch, const Stance *stance, Color skin);

/* The parts that are behind the body, and those that are on it. */
void face_sketch_behind(Sketch *sketch, Head head, Color skin);
void face_sketch_over(Sketch *sketch, Head head, Shape body, Color skin);

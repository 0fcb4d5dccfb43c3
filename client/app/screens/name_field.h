/* name_field.h: the player's name, on a screen that stays open under others. Those may change the
 * name too, and the later change counts. */
#pragma once

#include "app/app.h"

typedef struct {
    TextField field;
    char known[PLAYER_NAME_SIZE]; /* the name as this field last took or saved it */
} NameField;

/* Shows a name that was changed elsewhere. It also fills a zeroed field. */
void name_field_follow(NameField *name, const App *app);
void name_field_save(NameField *name, App *app);

#include "app/screens/name_field.h"

#include "base/text.h"

#include <string.h>

void name_field_follow(NameField *name, const App *app) {
    if (strcmp(name->known, app_player_name(app, 0)) == 0) return;
    text_copy(name->known, sizeof name->known, app_player_name(app, 0));
    name->field = text_field_create(name->known, PLAYER_NAME_SIZE);
}

void name_field_save(NameField *name, App *app) {
    name_field_follow(name, app);
    app_set_player_name(app, 0, name->field.text);
    text_copy(name->known, sizeof name->known, app_player_name(app, 0));
}

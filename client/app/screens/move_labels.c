#include "app/screens/move_labels.h"

#include "base/text.h"

static ControlText label_saying(const char *words) {
    ControlText label;
    text_copy(label.text, sizeof label.text, words);
    return label;
}

ControlText move_label(const App *app, Intent intent) {
    static const char *const STICK[INTENT_COUNT] = {
        [INTENT_LEFT] = "Stick left", [INTENT_RIGHT] = "Stick right", [INTENT_DOWN] = "Stick down"};
    const Ui *ui = &app->ui;
    if ((ui->by_touch || ui->by_pad) && STICK[intent]) return label_saying(STICK[intent]);
    if (ui->by_touch) return label_saying(intent_label(intent));
    Scheme scheme = ui->by_pad ? SCHEME_PAD : SCHEME_KEYS;
    Control control = bindings_first(&app->settings.bindings, scheme, intent, false);
    return control == NO_CONTROL ? label_saying("Not bound") : control_label(scheme, control);
}

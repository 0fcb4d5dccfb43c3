#include "base/options/option_table.h"

#include "base/text.h"

#include <string.h>

const char *option_list_at(const OptionList *list, int32_t index) {
    return list->text + list->starts[index];
}

bool option_list_add(OptionList *list, const char *item) {
    size_t size = strlen(item) + 1;
    if (list->count == OPTION_LIST_MAX || size > sizeof list->text - list->used) return false;
    list->starts[list->count++] = list->used;
    memcpy(list->text + list->used, item, size);
    list->used += size;
    return true;
}

const Option *option_find(const OptionTable *table, const char *name) {
    for (size_t i = 0; i < table->count; i++) {
        const Option *option = &table->rows[i];
        if (!option->positional && text_is_keyword(name, option->name)) return option;
    }
    return NULL;
}

const Option *option_nearest(const OptionTable *table, const char *name) {
    const char *names[OPTIONS_MAX] = {0};
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++) {
        if (!table->rows[i].positional) names[count++] = table->rows[i].name;
    }
    const char *nearest = text_nearest(name, names, count);
    return nearest ? option_find(table, nearest) : NULL;
}

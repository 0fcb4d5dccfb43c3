#include "import/json_outline.h"

#include <stdlib.h>
#include <string.h>

#define SPACES " \t\n"
#define DIGITS "0123456789"
#define BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz" DIGITS "+/="
#define PLACE_KEY "place in file"

/* The most that Jansson allocates for each of these, with 64-bit pointers. It holds a string up to
 * three times while reading it. */
enum {
    CONTAINER_COST = 288,
    MEMBER_COST = 112,
    VALUE_COST = 64,
    STRING_COST = 32,
    STRING_COPIES = 3
};

/* Only measures while `text` is NULL. */
typedef struct {
    char *text;
    size_t size, parsing_cost;
} Writer;

static void write_bytes(Writer *writer, const char *bytes, size_t size) {
    if (writer->text) memcpy(writer->text + writer->size, bytes, size);
    writer->size += size;
}

/* Returns the closing bracket or quote, or NULL if the value is anything but plain cells. */
static const char *end_of_cells(const char *at) {
    if (*at == '"') {
        do at += 1 + strspn(at + 1, BASE64);
        while (at[0] == '\\' && *++at == '/');
        return *at == '"' && at[-1] != '\\' ? at : NULL;
    }
    if (*at != '[') return NULL;
    do {
        at += 1 + strspn(at + 1, SPACES);
        size_t length = strspn(at, DIGITS);
        if (length == 0) return NULL;
        at += length + strspn(at + length, SPACES);
    } while (*at == ',');
    return *at == ']' ? at : NULL;
}

static const char *past_string(const char *at) {
    for (at++; *at && *at != '"'; at++)
        if (*at == '\\' && at[1]) at++;
    return *at ? at + 1 : at;
}

static void write_place(Writer *writer, const char *original, const char *start, const char *end) {
    char place[64];
    int size = snprintf(place, sizeof place, "{\"" PLACE_KEY "\":%ld}", (long)(start - original));
    write_bytes(writer, place, (size_t)size);
    for (; start < end; start++)
        if (*start == '\n') write_bytes(writer, start, 1);
    writer->parsing_cost += CONTAINER_COST + MEMBER_COST + VALUE_COST;
}

static void write_outline(Writer *writer, const char *original) {
    bool follows_data_key = false;
    for (const char *at = original, *next; *at; at = next) {
        const char *end = follows_data_key ? end_of_cells(at) : NULL;
        next = end ? end + 1 : *at == '"' ? past_string(at) : at + 1;
        size_t size = (size_t)(next - at);
        if (end)
            write_place(writer, original, at, end);
        else
            write_bytes(writer, at, size);
        if (!strchr(SPACES ":", *at)) follows_data_key = strncmp(at, "\"data\"", 6) == 0;
        if (end || strchr(SPACES, *at)) continue;

        if (*at == '{' || *at == '[')
            writer->parsing_cost += CONTAINER_COST + VALUE_COST;
        else if (*at == ':')
            writer->parsing_cost += MEMBER_COST - STRING_COST;
        else if (*at == ',')
            writer->parsing_cost += VALUE_COST;
        else
            writer->parsing_cost += size * STRING_COPIES + (*at == '"' ? STRING_COST : 0);
    }
}

bool json_outline_make(JsonOutline *outline, const char *original, MapMemory *memory,
                       Error *error) {
    Writer measure = {0};
    write_outline(&measure, original);
    *outline = (JsonOutline){.original = original,
                             .original_size = strlen(original),
                             .counted = measure.size + measure.parsing_cost};
    if (!map_memory_take(memory, outline->counted, error)) return false;
    outline->text = calloc(measure.size + 1, 1);
    if (!outline->text) return map_memory_ran_out(error);
    write_outline(&(Writer){.text = outline->text}, original);
    return true;
}

void json_outline_free(JsonOutline *outline, MapMemory *memory) {
    free(outline->text);
    map_memory_give(memory, outline->counted);
}

const char *json_outline_find(const JsonOutline *outline, const json_t *value, size_t *size) {
    /* The file itself could hold such a member, so the place is checked. */
    json_int_t place = json_integer_value(json_object_get(value, PLACE_KEY));
    if (place <= 0 || place >= (json_int_t)outline->original_size) return NULL;
    const char *start = outline->original + place, *end = end_of_cells(start);
    if (!end) return NULL;
    *size = (size_t)(end - start - 1);
    return start + 1;
}

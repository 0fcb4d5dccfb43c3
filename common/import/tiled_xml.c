#include "import/tiled_xml.h"

#include "base/text.h"

#include <expat.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    XML_Parser parser;
    TiledDocument *document;
    TiledNode *open;
    bool in_cell;      /* inside a <tile> of layer data, which gets no node */
    int skipped_lines; /* leading blank lines, which Expat would refuse and so never sees */
    bool failed;
    Error *error;
    Error limit_error; /* why Expat was refused memory */
} XmlReader;

static int current_line(const XmlReader *reader) {
    return (int)XML_GetCurrentLineNumber(reader->parser) + reader->skipped_lines;
}

static void stop(XmlReader *reader) {
    error_locate(reader->error, reader->document->path, current_line(reader));
    reader->failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static bool holds_cells(const TiledNode *node) {
    return node && (tiled_is(node, "data") || tiled_is(node, "chunk"));
}

static bool add_cell(XmlReader *reader, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (text_is_keyword(attributes[0], "gid")) gid = attributes[1];
    reader->in_cell = true;
    return tiled_add_text(reader->open, gid, strlen(gid), reader->error) &&
           tiled_add_text(reader->open, ",", 1, reader->error);
}

static bool add_element(XmlReader *reader, const char *tag, const char **attributes) {
    if (reader->in_cell) return error_set(reader->error, "a layer's <tile> must be empty");
    if (text_is_keyword(tag, "tile") && holds_cells(reader->open))
        return add_cell(reader, attributes);
    TiledNode *node = tiled_add_node(reader->document, reader->open, tag, reader->error);
    if (!node) return false;
    node->line = current_line(reader);
    reader->open = node;
    for (; *attributes; attributes += 2) {
        const char *name = attributes[0], *value = attributes[1];
        if (!(text_is_keyword(name, "points")
                  ? tiled_add_text(node, value, strlen(value), reader->error)
                  : tiled_add_attribute(node, name, value, reader->error)))
            return false;
    }
    return true;
}

static void XMLCALL on_start(void *context, const char *tag, const char **attributes) {
    XmlReader *reader = context;
    if (!reader->failed && !add_element(reader, tag, attributes)) stop(reader);
}

static void XMLCALL on_end(void *context, const char *tag) {
    (void)tag;
    XmlReader *reader = context;
    if (!reader->failed && !reader->in_cell) reader->open = reader->open->parent;
    reader->in_cell = false;
}

static void XMLCALL on_text(void *context, const char *text, int size) {
    XmlReader *reader = context;
    if (reader->failed || !(holds_cells(reader->open) || tiled_is(reader->open, "property")))
        return;
    if (!tiled_add_text(reader->open, text, (size_t)size, reader->error)) stop(reader);
}

/* Old maps have a DOCTYPE, so one is allowed. Declarations inside it are refused: Tiled writes
 * none, and entities can make a small file expand hugely. */
static void XMLCALL on_doctype(void *context, const char *name, const char *system_id,
                               const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    XmlReader *reader = context;
    if (!has_declarations) return;
    error_set(reader->error, "the DOCTYPE declares entities or the like; delete it");
    stop(reader);
}

/* Expat's allocator takes no context, so it finds the reader here. */
static _Thread_local XmlReader *allocating_reader;

typedef union {
    size_t size;
    max_align_t alignment;
} BlockHeader;

static void counted_free(void *block) {
    if (!block) return;
    BlockHeader *header = (BlockHeader *)block - 1;
    map_memory_give(allocating_reader->document->memory, header->size);
    free(header);
}

static void *counted_realloc(void *block, size_t size) {
    XmlReader *reader = allocating_reader;
    MapMemory *memory = reader->document->memory;
    size_t counted = size + 2 * sizeof(BlockHeader);
    if (!map_memory_take(memory, counted, &reader->limit_error)) return NULL;
    BlockHeader *header = realloc(block ? (BlockHeader *)block - 1 : NULL, size + sizeof *header);
    if (!header) return NULL;
    if (block) map_memory_give(memory, header->size);
    header->size = counted;
    return header + 1;
}

static void *counted_malloc(size_t size) {
    return counted_realloc(NULL, size);
}

static bool refuse_for_memory(const XmlReader *reader) {
    if (reader->document->memory->was_refused)
        *reader->error = reader->limit_error;
    else
        map_memory_ran_out(reader->error);
    return error_locate(reader->error, reader->document->path, 0);
}

/* Expat copies what it is given, so it is given a piece at a time. */
static bool parse_in_pieces(XmlReader *reader, const char *text) {
    enum { PIECE_SIZE = 1 << 20 };
    size_t left = strlen(text);
    for (; left > PIECE_SIZE; left -= PIECE_SIZE, text += PIECE_SIZE)
        if (XML_Parse(reader->parser, text, PIECE_SIZE, XML_FALSE) != XML_STATUS_OK) return false;
    return XML_Parse(reader->parser, text, (int)left, XML_TRUE) == XML_STATUS_OK;
}

bool tiled_xml_read(TiledDocument *document, const char *text, Error *error) {
    static const XML_Memory_Handling_Suite COUNTED = {counted_malloc, counted_realloc,
                                                      counted_free};
    XmlReader reader = {.document = document, .error = error};
    allocating_reader = &reader;
    /* The text is decoded already, whatever its declaration says. */
    reader.parser = XML_ParserCreate_MM("UTF-8", &COUNTED, NULL);
    if (!reader.parser) {
        allocating_reader = NULL;
        return refuse_for_memory(&reader);
    }
    for (; *text && strchr(" \t\n", *text); text++) reader.skipped_lines += *text == '\n';
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);

    bool parsed = parse_in_pieces(&reader, text);
    if (!reader.failed && XML_GetErrorCode(reader.parser) == XML_ERROR_NO_MEMORY)
        refuse_for_memory(&reader);
    else if (!parsed && !reader.failed)
        error_at(error, document->path, current_line(&reader),
                 "the XML is damaged or cut short (%s); save it again from Tiled",
                 XML_ErrorString(XML_GetErrorCode(reader.parser)));
    XML_ParserFree(reader.parser);
    allocating_reader = NULL;
    return parsed && !reader.failed;
}

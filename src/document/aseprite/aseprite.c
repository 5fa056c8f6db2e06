#include "document/aseprite/aseprite.h"

#include "base/report.h"
#include "base/system.h"
#include "codec/bytes.h"
#include "document/aseprite/sprite.h"

#include <string.h>

enum {
    MAGIC_NUMBER = 0xa5e0,
    MAX_FILE_BYTES = 1 << 30
};

static bool probe(const char *path, const uint8_t *start, size_t count)
{
    (void)path;
    return count >= 6 && get_little_endian(start + 4, 2) == MAGIC_NUMBER;
}

bool is_adobe_palette(const char *path)
{
    char start[4] = "";
    FILE *stream = system_file_facts(path).kind == FILE_REGULAR ? system_open_to_read(path) : NULL;
    if (!stream)
        return false;
    const bool matches =
        fread(start, sizeof start, 1, stream) && !memcmp(start, "ASEF", sizeof start);
    system_close(stream);
    return matches;
}

static wick_status open_sprite(struct document *document, wick_report *report)
{
    struct input *input = document->input;
    if (input->facts.bytes > MAX_FILE_BYTES)
        return report_fault(report, WICK_ERROR_LIMIT, document->path,
                            "is past the limit of 1 GiB for an Aseprite file");
    /* The header starts with the size of the file. */
    if (!input_peek_all(input) || !input_holds(input, get_little_endian(input->start, 4)))
        return input_fault(input, report);
    return sprite_parse(document, input->start, input->start_count, report);
}

static void close_sprite(struct document *document)
{
    struct sprite *sprite = document->state;
    inflation_free(&sprite->inflation);
    memory_free(document->context, sprite->names);
    memory_free(document->context, sprite->layers);
    memory_free(document->context, sprite->tilesets);
    memory_free(document->context, sprite->cels);
    memory_free(document->context, sprite->slices);
}

const struct document_reader aseprite_reader = {
    .name = "Aseprite",
    .extensions = (const char *const[]){".aseprite", ".ase", NULL},
    .probe = probe,
    .state_bytes = sizeof(struct sprite),
    .open = open_sprite,
    .draw = sprite_draw,
    .close = close_sprite,
};

#include "codec/png/original.h"

#include "base/memory.h"
#include "base/report.h"
#include "codec/exif.h"
#include "codec/png/chunk.h"

enum {
    DEPTH_AT = 24,
    COLOR_TYPE_AT = 25,
    INDEXED_TYPE = 3
};

/* The writer makes these again. Colour chunks are among them, since no data map should have any. */
static const char remade[] =
    "IHDR PLTE tRNS IDAT IEND acTL fcTL fdAT wiCK sRGB gAMA cHRM iCCP cICP";
/* These describe the old pixels or their bytes: a histogram, Apple's offsets, and signatures. */
static const char outdated[] = "hIST iDOT dSIG caBX";
/* These hold samples, in a form that depends on the file's depth and colour type. */
static const char typed[] = "bKGD sBIT";
/* The standard chunks whose names mark them as unsafe to copy, though any pixels suit them. */
static const char harmless[] = "tIME sPLT sTER sCAL pCAL mDCV cLLI";

/* False if the output replaces no PNG. The input needs closing either way. */
static bool open_original(const struct encoder *encoder, struct input *input, wick_status *status,
                          wick_report *report)
{
    *status = input_open(encoder->context, output_path(encoder->output), input, report);
    if (*status != WICK_OK)
        return false;
    if (input_peek(input, COLOR_TYPE_AT + 1))
        return memcmp(input->start + 1, "PNG", 3) == 0;
    *status = input->error ? input_fault(input, report) : WICK_OK;
    return false;
}

bool png_original_is_indexed(const struct encoder *encoder)
{
    struct input input = {encoder->context};
    wick_status status;
    const bool indexed = encoder->in_place && open_original(encoder, &input, &status, NULL) &&
                         input.start[COLOR_TYPE_AT] == INDEXED_TYPE;
    input_close(&input);
    return indexed;
}

static wick_status keep_chunk(struct input *input, const char *name, size_t count,
                              struct png_keeping keeping, wick_report *report)
{
    if (!input_holds(input, count))
        return input_fault(input, report);
    uint8_t *bytes = memory_get(input->context, count + PNG_CRC_BYTES, 1);
    if (!bytes)
        return report_no_memory(report, input->path);
    const bool whole = input_read(input, bytes, count + PNG_CRC_BYTES) == count + PNG_CRC_BYTES;
    /* The reader has turned the pixels as this chunk said, so viewers must not do so again. */
    if (whole && strcmp(name, "eXIf") == 0 && !keeping.after_pixels)
        exif_set_upright(bytes, count);
    const wick_status status =
        whole ? keeping.take(keeping.data, name, bytes, count, report) : input_fault(input, report);
    memory_free(input->context, bytes);
    return status;
}

/* What has gone by in the file so far. */
struct position {
    bool after_pixels, animated, in_frame;
};

static wick_status refuse_loss(const struct input *input, const char *name, struct position at,
                               wick_report *report)
{
    const bool safe_to_copy = name[3] >= 'a';
    if (strcmp(name, "fcTL") == 0 && at.animated && at.after_pixels && !at.in_frame)
        return report_fault(report, WICK_ERROR_DATA, input->path,
                            "has a separate picture for viewers that cannot animate, which "
                            "`in_place` would lose; give `output` instead");
    if (safe_to_copy || strstr(remade, name) || strstr(outdated, name) || strstr(typed, name) ||
        strstr(harmless, name))
        return WICK_OK;
    return report_fault(report, WICK_ERROR_DATA, input->path,
                        "has another program's %s chunk, which may hold layers and cannot go with "
                        "changed pixels, so `in_place` would lose it; give `output` instead",
                        name);
}

static wick_status keep_chunks(struct input *input, struct png_keeping keeping, wick_report *report)
{
    const bool same_type = input->start[DEPTH_AT] == keeping.depth &&
                           input->start[COLOR_TYPE_AT] == keeping.color_type &&
                           keeping.color_type != INDEXED_TYPE;
    struct position at = {0};
    char head[PNG_HEAD_BYTES + 1] = "";
    const char *name = head + 4;
    wick_status status = WICK_OK;
    input_skip(input, PNG_SIGNATURE_BYTES);
    while (status == WICK_OK && strcmp(name, "IEND") != 0) {
        if (input_read(input, head, PNG_HEAD_BYTES) < PNG_HEAD_BYTES)
            return input_fault(input, report);
        const size_t count = get_big_endian((const uint8_t *)head, 4);
        status = refuse_loss(input, name, at, report);
        at.after_pixels |= strcmp(name, "IDAT") == 0;
        at.animated |= strcmp(name, "acTL") == 0;
        at.in_frame |= strcmp(name, "fcTL") == 0;
        if (status != WICK_OK || (at.after_pixels && !keeping.after_pixels))
            break;
        if (at.after_pixels == keeping.after_pixels && !strstr(remade, name) &&
            !strstr(outdated, name) && (same_type || !strstr(typed, name)))
            status = keep_chunk(input, name, count, keeping, report);
        else if (!input_skip(input, count + PNG_CRC_BYTES))
            status = input_fault(input, report);
    }
    return status;
}

wick_status png_original_keep_chunks(const struct encoder *encoder, struct png_keeping keeping,
                                     wick_report *report)
{
    struct input input = {encoder->context};
    wick_status status = WICK_OK;
    if (encoder->in_place && open_original(encoder, &input, &status, report))
        status = keep_chunks(&input, keeping, report);
    else if (encoder->in_place && status == WICK_OK)
        status = report_fault(report, WICK_ERROR_FILE, output_path(encoder->output),
                              "is not a PNG despite its name, so `in_place` would lose its layers "
                              "or metadata; give `output` instead");
    input_close(&input);
    return status;
}

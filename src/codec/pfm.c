#include "codec/pfm.h"

#include "base/report.h"
#include "base/view.h"
#include "codec/encoder.h"
#include "fields/parse.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_HEADER = 1024
};

static const char *skip_blanks_and_comments(const char *text)
{
    for (text += strspn(text, " \t\r\n"); *text == '#'; text += strspn(text, " \t\r\n"))
        text += strcspn(text, "\n");
    return text;
}

/* Width, height and scale. Returns where the pixels start, or NULL. */
static const char *parse_header(const char *text, double numbers[3])
{
    for (int i = 0; i < 3; i++) {
        const char *number = skip_blanks_and_comments(text);
        text = number == text ? NULL : parse_number(number, &numbers[i]);
        if (!text)
            return NULL;
    }
    const char *line_end = text + strspn(text, " \t\r");
    if (*line_end == '\n')
        return line_end + 1;
    return line_end == text ? NULL : text + 1;
}

static wick_status refuse_other_file(const char *path, const char *start, wick_report *report)
{
    const char *cause = "is not a PFM file of vectors; to change a normal map that is an image "
                        "already, use `wick convert`";
    if (!*start)
        cause = "is empty, or not a PFM file; to change an image, use `wick convert`";
    else if (strncmp(start, "Pf", 2) == 0)
        cause = "is a grey PFM file, with one number a pixel; vectors need three";
    else if (strncmp(start, "x,y,", 4) == 0)
        cause = "is CSV, which wick only writes; decode to .pfm instead";
    return report_fault(report, WICK_ERROR_DATA, path, "%s", cause);
}

static bool is_side(double number)
{
    return number >= 1 && number == floor(number);
}

wick_status pfm_read_header(struct input *input, struct pfm *pfm, wick_report *report)
{
    char text[LONGEST_HEADER + 1] = "";
    double numbers[3];
    if (!input_peek(input, LONGEST_HEADER) && input->error)
        return input_fault(input, report);
    if (input->start_count)
        memcpy(text, input->start, input->start_count);
    if (strncmp(text, "PF", 2) != 0)
        return refuse_other_file(input->path, text, report);
    const char *end = parse_header(text + 2, numbers);
    if (!end || !is_side(numbers[0]) || !is_side(numbers[1]) || numbers[2] == 0)
        return report_fault(report, WICK_ERROR_DATA, input->path,
                            "has a damaged or truncated PFM header; it needs PF, the width, the "
                            "height and a scale other than 0");
    const int64_t width = (int64_t)fmin(numbers[0], 1e18), height = (int64_t)fmin(numbers[1], 1e18);
    const wick_status status = size_validate(width, height, input->path, report);
    if (status != WICK_OK)
        return status;
    *pfm = (struct pfm){{(int)width, (int)height}, numbers[2] > 0};
    /* A byte a pixel is enough to keep memory in step with the file, and spares a pipe the cost of
     * being held whole. */
    if (!input_holds(input, (uint64_t)(width * height)))
        return input_fault(input, report);
    input_read(input, text, (size_t)(end - text));
    return WICK_OK;
}

/* The negative scale declares little-endian floats, which every CPU that wick runs on has. */
static wick_status begin_pfm(struct encoder *encoder, wick_view whole, wick_report *report)
{
    char header[sizeof "PF\n65535 65535\n-1.0\n"];
    (void)whole;
    snprintf(header, sizeof header, "PF\n%d %d\n-1.0\n", encoder->info.width, encoder->info.height);
    return output_write(encoder->output, header, strlen(header), report);
}

static struct band_memory pfm_memory(const struct encoder *encoder, int rows)
{
    const size_t pixels = (size_t)encoder->info.width * (size_t)rows;
    return (struct band_memory){pixels * (size_t)format_bytes(WICK_RGB_FLOAT)};
}

static wick_status encode_pfm(const struct encoder *encoder, const struct encoder_band *band,
                              void *scratch, struct segment *segment, wick_report *report)
{
    (void)encoder, (void)scratch, (void)report;
    const wick_view rows = band->rows;
    const wick_view upward = {view_row(rows, rows.height - 1), rows.width, rows.height,
                              -rows.stride, rows.format};
    view_copy(upward, view_packed(segment->bytes, rows.width, rows.height, rows.format));
    segment->count = view_row_bytes(rows) * (size_t)rows.height;
    return WICK_OK;
}

const struct band_writer pfm_writer = {.bottom_up = true,
                                       .begin = begin_pfm,
                                       .memory = pfm_memory,
                                       .encode = encode_pfm,
                                       .write = encoder_write_segment};

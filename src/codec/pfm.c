#include "codec/pfm.h"

#include "base/report.h"
#include "base/view.h"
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
    if (!input_look(input, LONGEST_HEADER) && input->error)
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

size_t pfm_write_header(wick_size size, char header[PFM_HEADER_BYTES])
{
    return (size_t)snprintf(header, PFM_HEADER_BYTES, "PF\n%d %d\n-1.0\n", size.width, size.height);
}

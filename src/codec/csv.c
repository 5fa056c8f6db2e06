/* Vectors as lines of text, to six decimals. printf would take ten times as long, and would ask the
 * locale for the decimal point. */
#include "base/view.h"
#include "codec/encoder.h"

#include <math.h>
#include <string.h>

enum {
    LINE_BYTES = sizeof "65534,65534,-1.000000,-1.000000,-1.000000\n"
};

/* The three digits of each number under 1,000, padded to a word so that one store copies them. */
struct digit_table {
    char of[1000][4];
};

static char *put_coordinate(char *text, unsigned number)
{
    char *const end = text + 1 + (number > 9) + (number > 99) + (number > 999) + (number > 9999);
    for (char *digit = end; digit > text; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

/* The value is from -1 to 1. A comma goes before it. */
static char *put_component(char *text, const struct digit_table *digits, float value)
{
    const unsigned millionths = (unsigned)((double)fabsf(value) * 1e6 + 0.5);
    text[0] = ',';
    text[1] = '-';
    text += 1 + ((value < 0) & (millionths > 0));
    text[0] = (char)('0' + millionths / 1000000);
    text[1] = '.';
    memcpy(text + 2, digits->of[millionths / 1000 % 1000], 4);
    memcpy(text + 5, digits->of[millionths % 1000], 4);
    return text + 8;
}

static wick_status begin_csv(struct encoder *encoder, wick_view whole, wick_report *report)
{
    static const char header[] = "x,y,nx,ny,nz\n";
    struct digit_table *digits = encoder->state;
    (void)whole;
    for (unsigned number = 0; number < 1000; number++)
        snprintf(digits->of[number], sizeof digits->of[number], "%03u", number);
    return output_write(encoder->output, header, sizeof header - 1, report);
}

static struct band_memory csv_memory(const struct encoder *encoder, int rows)
{
    return (struct band_memory){(size_t)encoder->info.width * (size_t)rows * LINE_BYTES};
}

static wick_status encode_csv(const struct encoder *encoder, const struct encoder_band *band,
                              void *scratch, struct segment *segment, wick_report *report)
{
    (void)scratch, (void)report;
    const struct digit_table *digits = encoder->state;
    const wick_view rows = band->rows;
    char *text = (char *)segment->bytes;
    for (int y = 0; y < rows.height; y++) {
        char row_text[8] = ",";
        const char *row_end = put_coordinate(row_text + 1, (unsigned)(band->top + y));
        const float *values = (const float *)view_row(rows, y);
        for (int x = 0; x < rows.width; x++) {
            text = put_coordinate(text, (unsigned)x);
            memcpy(text, row_text, sizeof row_text);
            text += row_end - row_text;
            for (int i = 0; i < 3; i++)
                text = put_component(text, digits, *values++);
            *text++ = '\n';
        }
    }
    segment->count = (size_t)(text - (char *)segment->bytes);
    return WICK_OK;
}

const struct band_writer csv_writer = {.state_bytes = sizeof(struct digit_table),
                                       .is_text = true,
                                       .begin = begin_csv,
                                       .memory = csv_memory,
                                       .encode = encode_csv,
                                       .write = encoder_write_segment};

#include "codec/png/row_reader.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"
#include "kernel/codec/unfilter.h"

enum {
    /* ISA-L copies the first 32 KiB of each call's output twice, so the calls should be few. */
    BATCH_BYTES = 128 << 10
};

static int row_bytes_of(const struct png_header *header, int width)
{
    return divide_up(width * header->channels * header->depth, 8);
}

/* Once samples of under 8 bits are unpacked, and before any palette or key is applied. */
static int sample_bytes_of(const struct png_header *header)
{
    return divide_up(header->channels * header->depth, 8);
}

struct row_reader *row_reader_create(struct decoder *decoder, const struct png_header *header)
{
    const int width = (int)header->width, row_bytes = row_bytes_of(header, width);
    const int batch_rows = round_up(
        min_int(divide_up(BATCH_BYTES, row_bytes + 1), (int)header->height), UNFILTER_ROWS);
    /* An odd number of cache lines, so that the rows do not all compete for one set of the cache.
     */
    const int stride = round_up(row_bytes + UNFILTER_SLACK, 128) + 64;
    const size_t unfiltered_bytes = (size_t)stride * (UNFILTER_ROWS + 1) + UNFILTER_SLACK;
    const size_t inflated_bytes = (size_t)(row_bytes + 1) * (size_t)batch_rows + UNFILTER_SLACK;
    const size_t samples_bytes = (size_t)width * (size_t)sample_bytes_of(header) + UNFILTER_SLACK;
    struct row_reader *reader = memory_get(
        decoder->context, 1, sizeof *reader + unfiltered_bytes + inflated_bytes + samples_bytes);
    if (!reader)
        return NULL;
    reader->decoder = decoder;
    reader->header = header;
    reader->unfiltered = (uint8_t *)(reader + 1) + stride;
    reader->inflated = (uint8_t *)(reader + 1) + unfiltered_bytes;
    reader->samples = reader->inflated + inflated_bytes;
    reader->stride = stride;
    reader->batch_rows = batch_rows;
    return reader;
}

static void begin_pass(struct row_reader *reader, int width, int height)
{
    reader->width = width;
    reader->height = height;
    reader->row_bytes = row_bytes_of(reader->header, width);
    reader->next_row = 0;
}

wick_status row_reader_begin(struct row_reader *reader, uint64_t chunk_at, wick_size size,
                             wick_report *report)
{
    struct input *input = &reader->decoder->input;
    if (!input_seek(input, chunk_at))
        return input_fault(input, report);
    begin_pass(reader, size.width, size.height);
    return idat_begin(&reader->idat, input, report);
}

/* Brings the next UNFILTER_ROWS rows to `unfiltered`, inflating a batch first if need be. */
static wick_status unfilter_next_rows(struct row_reader *reader, wick_report *report)
{
    const int left = reader->height - reader->next_row,
              place = reader->next_row % reader->batch_rows;
    const size_t row_bytes = (size_t)reader->row_bytes, step = row_bytes + 1;
    const wick_status status =
        place ? WICK_OK
              : idat_read(&reader->idat, reader->inflated,
                          step * (size_t)min_int(left, reader->batch_rows), report);
    if (status != WICK_OK)
        return status;
    const struct unfilter_rows rows = {reader->inflated + step * (size_t)place,
                                       reader->unfiltered,
                                       reader->stride,
                                       min_int(left, UNFILTER_ROWS),
                                       reader->row_bytes,
                                       sample_bytes_of(reader->header)};
    for (size_t y = 0; y < (size_t)rows.count; y++)
        if (rows.from[y * step] >= FILTER_COUNT)
            return png_damaged(&reader->decoder->input, "a row has an unknown filter", report);
    if (reader->next_row)
        memcpy(rows.to - rows.to_stride, rows.to + (UNFILTER_ROWS - 1) * rows.to_stride, row_bytes);
    else
        memset(rows.to - rows.to_stride, 0, row_bytes);
    KERNELS(reader->decoder->context, unfilter)->unfilter(&rows);
    return WICK_OK;
}

/* Gives the next row's samples in whole bytes and the CPU's byte order. */
static wick_status next_samples(struct row_reader *reader, const uint8_t **samples,
                                wick_report *report)
{
    const struct png_header *header = reader->header;
    wick_context *context = reader->decoder->context;
    const int place = reader->next_row % UNFILTER_ROWS;
    const wick_status status = place ? WICK_OK : unfilter_next_rows(reader, report);
    if (status != WICK_OK)
        return status;
    const uint8_t *row = reader->unfiltered + place * reader->stride;
    reader->next_row++;
    *samples = header->depth == 8 ? row : reader->samples;
    if (header->depth == 16)
        KERNELS(context, filter)
            ->swap_bytes(header->format, row, (size_t)reader->row_bytes, reader->samples);
    else if (header->depth < 8)
        KERNELS(context, unfilter)
            ->unpack(row, reader->width, header->depth,
                     header->table.count ? 1 : png_gray_scale(header->depth), reader->samples);
    return WICK_OK;
}

/* Where the pixels of a pass lie in the picture. */
struct pass {
    int x, y, x_step, y_step;
};

static wick_status read_pass(struct row_reader *reader, struct pass pass, wick_view rows,
                             wick_report *report)
{
    const size_t bytes = (size_t)sample_bytes_of(reader->header), width = (size_t)reader->width;
    for (int y = pass.y; y < rows.height; y += pass.y_step) {
        const uint8_t *samples;
        const wick_status status = next_samples(reader, &samples, report);
        if (status != WICK_OK)
            return status;
        uint8_t *to = view_row(rows, y) + (size_t)pass.x * bytes;
        if (pass.x_step == 1)
            memcpy(to, samples, width * bytes);
        else
            for (size_t x = 0; x < width; x++)
                memcpy(to + x * (size_t)pass.x_step * bytes, samples + x * bytes, bytes);
    }
    return WICK_OK;
}

static wick_status read_interlaced(struct row_reader *reader, wick_view rows, wick_report *report)
{
    static const struct pass adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                        {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    wick_status status = WICK_OK;
    for (size_t i = 0; i < COUNT_OF(adam7) && status == WICK_OK; i++) {
        const struct pass pass = adam7[i];
        if (pass.x >= rows.width || pass.y >= rows.height)
            continue;
        begin_pass(reader, divide_up(rows.width - pass.x, pass.x_step),
                   divide_up(rows.height - pass.y, pass.y_step));
        status = read_pass(reader, pass, rows, report);
    }
    return status;
}

wick_status row_reader_read(struct row_reader *reader, wick_view rows, wick_report *report)
{
    const struct png_header *header = reader->header;
    wick_status status = header->interlaced
                             ? read_interlaced(reader, rows, report)
                             : read_pass(reader, (struct pass){0, 0, 1, 1}, rows, report);
    if (status == WICK_OK && reader->next_row == reader->height)
        status = idat_end(&reader->idat, report);
    if (status != WICK_OK)
        return status;
    if (header->table.count)
        return decoder_apply_table(reader->decoder, &header->table, rows, report);
    for (int y = 0; y < rows.height && format_channels(rows.format) > header->channels; y++)
        KERNELS(reader->decoder->context, unfilter)
            ->add_alpha(rows.format, header->key, view_row(rows, y), rows.width);
    return WICK_OK;
}

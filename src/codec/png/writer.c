/* Writes a still PNG, band by band. */
#include "base/view.h"
#include "codec/png/chunk_writer.h"

/* Only the finished pixels tell whether an indexed PNG can hold them. */
static bool may_be_indexed(const struct encoder *encoder)
{
    return encoder->info.palette.count && color_index_suits(encoder->info.format);
}

static wick_status begin_png(struct encoder *encoder, wick_view whole, wick_report *report)
{
    struct chunk_writer *writer = encoder->state;
    struct color_index *index = &writer->layout.index;
    if (may_be_indexed(encoder) &&
        !color_index_of_picture(encoder->context, index, encoder->info.palette, whole))
        index->count = 0;
    return chunk_writer_begin(writer, encoder, report);
}

static struct band_memory png_memory(const struct encoder *encoder, int rows)
{
    const size_t row_bytes =
        (size_t)encoder->info.width * (size_t)format_bytes(encoder->info.format);
    return png_deflate_memory(row_bytes, (row_bytes + 1) * (size_t)rows);
}

static wick_status encode_png(const struct encoder *encoder, const struct encoder_band *band,
                              void *scratch, struct segment *segment, wick_report *report)
{
    const struct chunk_writer *writer = encoder->state;
    return png_deflate(encoder, &writer->layout, band, scratch, segment, report);
}

static wick_status write_png(struct encoder *encoder, const struct segment *segment, bool last,
                             wick_report *report)
{
    const wick_status status = chunk_writer_put_segment(encoder->state, segment, last, report);
    return status == WICK_OK && last ? chunk_writer_end(encoder->state, report) : status;
}

const struct band_writer png_writer = {.state_bytes = sizeof(struct chunk_writer),
                                       .needs_whole = may_be_indexed,
                                       .begin = begin_png,
                                       .memory = png_memory,
                                       .encode = encode_png,
                                       .write = write_png};

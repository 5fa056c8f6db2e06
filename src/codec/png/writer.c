/* Writes a still PNG, band by band. */
#include "base/report.h"
#include "base/view.h"
#include "codec/png/chunk_writer.h"
#include "codec/png/layout.h"
#include "codec/png/original.h"

static bool has_palette(const struct encoder *encoder)
{
    return encoder->info.palette.count && color_index_suits(encoder->info.format);
}

/* Only the finished pixels tell whether a palette, or fewer channels, can hold them. */
static bool needs_whole(const struct encoder *encoder)
{
    return has_palette(encoder) || encoder->compress == WICK_COMPRESS_SMALL ||
           png_original_is_indexed(encoder);
}

static wick_status begin_png(struct encoder *encoder, wick_view whole, wick_report *report)
{
    struct chunk_writer *writer = encoder->state;
    struct png_layout *layout = &writer->layout;
    layout->format = encoder->info.format;
    if (has_palette(encoder) &&
        !color_index_of_picture(encoder->context, &layout->index, &encoder->info, whole))
        layout->index.count = 0;
    if (!layout->index.count && whole.pixels && png_original_is_indexed(encoder))
        png_index_exactly(encoder->context, whole, layout);
    layout->filtered = !layout->index.count;
    if (encoder->compress == WICK_COMPRESS_SMALL && !png_smallest_layout(encoder, whole, layout))
        return report_no_memory(report, output_path(encoder->output));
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
                                       .needs_whole = needs_whole,
                                       .begin = begin_png,
                                       .memory = png_memory,
                                       .encode = encode_png,
                                       .write = write_png};

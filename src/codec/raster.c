#include "codec/raster.h"

#include "base/view.h"
#include "codec/bytes.h"

#include <string.h>

/* The leftmost pixel is in the highest bits of a byte. */
static void unpack_indices(uint32_t bits, const uint8_t *from, size_t count, uint8_t *to)
{
    for (size_t x = 0; x < count; x++)
        to[x] = (uint8_t)(from[x * bits / 8] << x * bits % 8) >> (8 - bits);
}

static void unpack_channel(const struct pixel_layout *layout, uint32_t mask, const uint8_t *from,
                           size_t count, size_t channels, uint8_t *to)
{
    const int shift = __builtin_ctz(mask);
    const size_t bytes = (layout->bits + 7) / 8;
    /* The scale has 16 bits of fraction. Multiplying by 256 / max repeats the sample's bits. */
    const uint32_t max = mask >> shift;
    const uint32_t scale = layout->rounds_down ? (255u << 16) / max + 1 : ((256u << 16) - 1) / max;
    for (size_t x = 0; x < count; x++) {
        const uint32_t pixel =
            bytes == 2 ? get_little_endian(from + 2 * x, 2) : get_little_endian(from + 4 * x, 4);
        to[x * channels] = (uint8_t)(((pixel & mask) >> shift) * scale >> 16);
    }
}

void raster_unpack(const struct pixel_layout *layout, const uint8_t *from, size_t count,
                   size_t channels, uint8_t *to)
{
    if (layout->bits < 8) {
        unpack_indices(layout->bits, from, count, to);
    } else if (layout->masks[0]) {
        for (size_t i = 0; i < channels && layout->masks[i]; i++)
            unpack_channel(layout, layout->masks[i], from, count, channels, to + i);
    } else {
        memcpy(to, from, count * channels);
        for (size_t at = 0; channels >= 3 && at < count * channels; at += channels) {
            to[at] = from[at + 2];
            to[at + 2] = from[at];
        }
    }
}

static bool decode_plain(struct raster *raster, size_t channels, wick_view rows)
{
    for (int y = 0; y < rows.height; y++) {
        const uint8_t *stored = read_buffer_take(&raster->buffer, raster->row_bytes);
        if (!stored)
            return false;
        raster_unpack(&raster->layout, stored, (size_t)rows.width, channels, view_row(rows, y));
    }
    return true;
}

static void fill_unused_alpha(wick_view view)
{
    const size_t step = (size_t)format_bytes(view.format), end = view_row_bytes(view);
    for (int y = 0; y < view.height; y++)
        for (size_t at = step - 1; at < end; at += step)
            if (view_row(view, y)[at])
                return;
    for (int y = 0; y < view.height; y++)
        for (size_t at = step - 1; at < end; at += step)
            view_row(view, y)[at] = 255;
}

wick_status raster_read(struct decoder *decoder, wick_view rows, run_decoder *decode_runs,
                        wick_report *report)
{
    struct raster *raster = decoder->state;
    const bool indexed = raster->table.count > 0;
    wick_view stored = rows;
    if (!raster->from_top) {
        stored.pixels = view_row(rows, rows.height - 1);
        stored.stride = -rows.stride;
    }
    run_decoder *decode = raster->run_length ? decode_runs : decode_plain;
    if (!decode(raster, indexed ? 1 : (size_t)format_channels(rows.format), stored))
        return input_fault(&decoder->input, report);
    if (raster->alpha_may_be_unused)
        fill_unused_alpha(
            indexed ? view_packed(raster->table.colors, INDEX_MAX_COLORS, 1, WICK_RGBA8) : rows);
    return indexed ? decoder_apply_table(decoder, &raster->table, rows, report) : WICK_OK;
}

void raster_close(struct decoder *decoder)
{
    read_buffer_free(&((struct raster *)decoder->state)->buffer);
}

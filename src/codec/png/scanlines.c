#include "codec/png/scanlines.h"

#include "base/view.h"

#include <string.h>

static size_t stored_pixel_bytes(const struct png_layout *layout)
{
    return layout->index.count ? 1 : (size_t)format_bytes(layout->format);
}

size_t scanline_bytes(const struct png_layout *layout, int width)
{
    return 1 + (size_t)width * stored_pixel_bytes(layout);
}

static const uint8_t *pixels_of_row(const struct scanlines *lines, int y)
{
    return y >= 0 ? view_row(lines->rows, y) : view_row(lines->before, lines->before.height + y);
}

/* In place. What stays of a pixel is its first colour sample or all three, and perhaps its last. */
static void drop_channels(wick_format from, wick_format to, uint8_t *row, int width)
{
    const size_t size = (size_t)format_depth(to) / 8, step = (size_t)format_bytes(from);
    const size_t color_bytes = format_is_gray(to) ? size : 3 * size;
    const uint8_t *pixel = row;
    for (int x = 0; x < width; x++, pixel += step) {
        for (size_t i = 0; i < color_bytes; i++)
            *row++ = pixel[i];
        for (size_t i = step - size; i < step && format_has_alpha(to); i++)
            *row++ = pixel[i];
    }
}

/* Converts a row to the bytes that the file stores, before any filter. */
static void store_row(struct scanlines *lines, const uint8_t *pixels, uint8_t *to)
{
    const wick_view rows = lines->rows;
    const struct png_layout *layout = lines->layout;
    if (layout->index.count) {
        lines->unknown_color |= !KERNELS(lines->context, indexed)
                                     ->look_up(&layout->index, rows.format, pixels, rows.width, to);
        return;
    }
    memcpy(to, pixels, view_row_bytes(rows));
    KERNELS(lines->context, filter)->swap_bytes(rows.format, to, view_row_bytes(rows), to);
    if (format_channels(layout->format) < format_channels(rows.format))
        drop_channels(rows.format, layout->format, to, rows.width);
}

static bool is_zero(const uint8_t *bytes, size_t count)
{
    return !bytes[0] && memcmp(bytes, bytes + 1, count - 1) == 0;
}

uint32_t scanlines_write(struct scanlines *lines, int first, int end, uint8_t *to)
{
    const size_t bytes = scanline_bytes(lines->layout, lines->rows.width) - 1;
    const size_t pixel_bytes = stored_pixel_bytes(lines->layout);
    bool has_above = first > 0 || lines->before.pixels;
    uint8_t *stored = lines->stored[0], *stored_above = lines->stored[1];
    uint32_t cost = 0;
    if (has_above)
        store_row(lines, pixels_of_row(lines, first - 1), stored_above);
    for (int y = first; y < end; y++, to += bytes + 1) {
        const uint8_t *row = pixels_of_row(lines, y);
        if (has_above &&
            memcmp(row, pixels_of_row(lines, y - 1), view_row_bytes(lines->rows)) == 0) {
            /* A row of zeros needs no filter, and a filter's number would break the run. */
            to[0] = is_zero(stored_above, bytes) ? FILTER_NONE : FILTER_UP;
            memset(to + 1, 0, bytes);
            continue;
        }
        store_row(lines, row, stored);
        if (lines->layout->filtered) {
            cost +=
                KERNELS(lines->context, filter)
                    ->filter_row(stored, has_above ? stored_above : NULL, bytes, pixel_bytes, to);
        } else {
            to[0] = FILTER_NONE;
            memcpy(to + 1, stored, bytes);
        }
        uint8_t *const spare = stored_above;
        stored_above = stored;
        stored = spare;
        has_above = true;
    }
    return cost;
}

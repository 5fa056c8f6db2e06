#include "codec/png/layout.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"
#include "codec/color_tags.h"

#include <string.h>

enum {
    SAMPLE_BYTES = 64 << 10,
    SAMPLES = 4,
    CHUNK_FRAME_BYTES = 12
};

static bool is_opaque(wick_view view)
{
    const size_t step = (size_t)format_bytes(view.format),
                 size = (size_t)format_depth(view.format) / 8;
    uint8_t all = 255;
    for (int y = 0; y < view.height && all == 255; y++) {
        const uint8_t *alphas = view_row(view, y) + step - size;
        for (size_t x = 0; x < (size_t)view.width; x++)
            all &= alphas[x * step] & alphas[x * step + size - 1];
    }
    return all == 255;
}

static bool is_gray(wick_view view)
{
    const size_t step = (size_t)format_bytes(view.format),
                 size = (size_t)format_depth(view.format) / 8;
    int differences = 0;
    for (int y = 0; y < view.height && !differences; y++) {
        const uint8_t *pixel = view_row(view, y);
        for (int x = 0; x < view.width; x++, pixel += step)
            for (size_t i = 0; i < 2 * size; i++)
                differences |= pixel[i] ^ pixel[i + size];
    }
    return !differences;
}

static wick_format narrowest_format(const struct encoder *encoder, wick_view whole)
{
    const struct color_tags *tags = encoder->info.color;
    /* A grey PNG may not carry a colour profile. */
    const bool needs_color = tags && color_tags_suit(tags, COLOR_PROFILE, false);
    const bool gray = format_is_gray(whole.format) || (!needs_color && is_gray(whole));
    const bool alpha = format_has_alpha(whole.format) && !is_opaque(whole);
    return format_of((gray ? 1 : 3) + alpha, format_depth(whole.format));
}

bool png_index_exactly(wick_context *context, wick_view whole, struct png_layout *layout)
{
    if (color_index_suits(whole.format) && color_index_exactly(context, &layout->index, whole))
        return true;
    layout->index.count = 0;
    return false;
}

/* Estimates the file's size from a few bands that are spread down the picture. */
static double estimate_size(const struct encoder *encoder, const struct png_layout *layout,
                            wick_view whole, int rows, void *scratch)
{
    const int samples = min_int(whole.height / rows, SAMPLES);
    const int palette_bytes = format_has_alpha(layout->format) ? 4 : 3;
    double bytes = 0;
    for (int i = 0; i < samples; i++) {
        const int top = (whole.height - rows) * (2 * i + 1) / (2 * samples);
        bytes += (double)png_deflate_estimate(
            encoder, layout, wick_view_crop(whole, (wick_rect){0, top, whole.width, rows}),
            scratch);
    }
    return bytes * whole.height / (samples * rows) +
           (layout->index.count ? layout->index.count * palette_bytes + 2 * CHUNK_FRAME_BYTES : 0);
}

/* A palette costs bytes of its own, and it stops the filters from predicting gradients. */
bool png_smallest_layout(const struct encoder *encoder, wick_view whole, struct png_layout *layout)
{
    const struct png_layout direct = {narrowest_format(encoder, whole)};
    layout->format = direct.format;
    if (!png_index_exactly(encoder->context, whole, layout))
        return true;
    const size_t row_bytes = view_row_bytes(whole);
    const int rows = min_int((int)(SAMPLE_BYTES / row_bytes) + 2, whole.height);
    const struct band_memory memory = png_deflate_memory(row_bytes, (row_bytes + 1) * (size_t)rows);
    void *scratch = memory_get(encoder->context, memory.scratch_bytes, 1);
    if (!scratch)
        return false;
    if (estimate_size(encoder, &direct, whole, rows, scratch) <
        estimate_size(encoder, layout, whole, rows, scratch))
        layout->index.count = 0;
    memory_free(encoder->context, scratch);
    return true;
}

#include "codec/png/layout.h"

#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"
#include "codec/color_tags.h"

#include <string.h>

enum {
    SAMPLE_BYTES = 32 << 10,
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

/* The size of the pixels and the palette: exact if `rows` is the picture's height, and otherwise
 * estimated from a few strips of that many rows. */
static double size_in_layout(const struct encoder *encoder, const struct png_layout *layout,
                             wick_view whole, int rows, void *scratch)
{
    const int samples = min_int(whole.height / rows, SAMPLES);
    const int has_alpha = format_has_alpha(layout->format), colors = layout->index.count;
    double bytes = 0;
    for (int i = 0; i < samples; i++) {
        const int top = (whole.height - rows) * (2 * i + 1) / (2 * samples);
        const wick_view strip = wick_view_crop(whole, (wick_rect){0, top, whole.width, rows});
        bytes += (double)png_deflate_measure(encoder, layout, strip, scratch);
    }
    return bytes * whole.height / (samples * rows) +
           (colors ? colors * (3 + has_alpha) + (1 + has_alpha) * CHUNK_FRAME_BYTES : 0);
}

/* Unfiltered rows, with the palette if there is one, suit most pixel art, and filtered rows suit
 * gradients. The latter is libpng's way, so it stays unless it is clearly beaten. */
static bool choose_filtering(const struct encoder *encoder, wick_view whole,
                             struct png_layout *layout, bool needs_palette)
{
    const size_t row_bytes = view_row_bytes(whole);
    const int sample_rows = (int)(SAMPLE_BYTES / row_bytes) + 4;
    const int rows = whole.height > sample_rows * SAMPLES ? sample_rows : whole.height;
    const struct band_memory memory = png_deflate_memory(row_bytes, (row_bytes + 1) * (size_t)rows);
    void *scratch = memory_get(encoder->context, memory.scratch_bytes, 1);
    if (!scratch)
        return false;
    struct png_layout filtered = *layout;
    filtered.filtered = true;
    filtered.index.count = needs_palette ? layout->index.count : 0;
    layout->filtered = false;
    const double margin = rows == whole.height || needs_palette ? 1 : 0.9;
    if (size_in_layout(encoder, layout, whole, rows, scratch) >=
        size_in_layout(encoder, &filtered, whole, rows, scratch) * margin)
        *layout = filtered;
    memory_free(encoder->context, scratch);
    return true;
}

bool png_smallest_layout(const struct encoder *encoder, wick_view whole, struct png_layout *layout)
{
    const bool needs_palette = layout->index.count > 0;
    /* An animation's first frame does not tell which colours and channels the others need. */
    if (!needs_palette && !encoder->info.animated) {
        layout->format = narrowest_format(encoder, whole);
        png_index_exactly(encoder->context, whole, layout);
    }
    return choose_filtering(encoder, whole, layout, needs_palette);
}

#include "codec/gif/palette.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"
#include "codec/gif/clusters.h"
#include "codec/image.h"

#include <stdlib.h>
#include <string.h>

enum {
    RUN = 1024, /* pixels of a row that are converted at a time */
    /* `samples` starts with one place for each cell of a 16x16x16 grid of colours, which holds any
     * colour seen in that cell. So a small highlight counts even if no random sample hits it. */
    CELLS = 1 << 12,
    RANDOM_SAMPLES = 1 << 15,
    MAX_CACHE_BITS = 18
};

/* Gives `count` pixels as opaque RGBA or 0, and returns their alpha_kinds. */
static unsigned load_colors(const struct gif_palette *palette, wick_view frame, int x, int y,
                            int count, uint32_t *colors)
{
    view_convert(palette->context, wick_view_crop(frame, (wick_rect){x, y, count, 1}),
                 view_packed(colors, count, 1, WICK_RGBA8));
    return format_has_alpha(frame.format)
               ? KERNELS(palette->context, quantize)->threshold_alpha(colors, count)
               : 0;
}

static bool repeats_row_above(const struct gif_palette *palette, wick_rect area, int y)
{
    return y > area.y && y % palette->scale != 0;
}

/* ---- Scanning ---- */

static void note_cells(uint32_t *cells, const uint32_t *colors, int count)
{
    for (int i = 0; i < count; i++) {
        const uint32_t color = colors[i];
        if (color)
            cells[(color >> 4 & 0xf) | (color >> 8 & 0xf0) | (color >> 12 & 0xf00)] = color;
    }
}

/* Looks at a few pairs of neighbours. */
static void note_smoothness(struct gif_palette *palette, const uint32_t *colors, int count)
{
    for (int i = palette->scale; i < count; i += 32) {
        const uint8_t *a = (const uint8_t *)&colors[i - palette->scale],
                      *b = (const uint8_t *)&colors[i];
        palette->pairs += colors[i] != 0;
        palette->smooth_pairs +=
            colors[i] && abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2]) <= 3;
    }
}

static void note_colors(struct gif_palette *palette, const uint32_t *colors, int count)
{
    if (!palette->overflowed &&
        !KERNELS(palette->context, indexed)
             ->add(&palette->exact, WICK_RGBA8, (const uint8_t *)colors, count)) {
        palette->overflowed = true;
        note_cells(palette->samples, palette->exact.colors, palette->exact.count);
    }
    if (palette->overflowed)
        note_cells(palette->samples, colors, count);
}

/* Takes one pixel at random from each of `wanted` equal stretches of the frame. */
static void take_samples(struct gif_palette *palette, wick_view frame, size_t wanted)
{
    const size_t width = (size_t)frame.width, pixels = width * (size_t)frame.height;
    const size_t count = wanted < pixels ? wanted : pixels,
                 bytes = (size_t)format_bytes(frame.format);
    for (size_t first = 0; first < count; first += RUN) {
        uint8_t picked[RUN * sizeof(uint16_t[4])];
        const size_t run = count - first < RUN ? count - first : RUN;
        for (size_t i = 0; i < run; i++) {
            palette->random = palette->random * 1664525u + 1013904223u;
            const size_t at = ((first + i) * pixels + (palette->random * pixels >> 32)) / count;
            memcpy(picked + i * bytes, view_at(frame, (int)(at % width), (int)(at / width)), bytes);
        }
        load_colors(palette, view_packed(picked, (int)run, 1, frame.format), 0, 0, (int)run,
                    palette->samples + palette->sample_count);
        palette->sample_count += (int)run;
    }
}

bool gif_palette_scan(struct gif_palette *palette, wick_view frame, wick_rect changed, int index,
                      int frames)
{
    if (!palette->samples) {
        palette->samples = memory_get(palette->context, CELLS + RANDOM_SAMPLES, sizeof(uint32_t));
        if (!palette->samples)
            return false;
        memset(palette->samples, 0, CELLS * sizeof(uint32_t));
        palette->sample_count = CELLS;
    }
    uint32_t colors[RUN];
    for (int y = changed.y; y < changed.y + changed.height; y++) {
        if (repeats_row_above(palette, changed, y))
            continue;
        for (int x = changed.x; x < changed.x + changed.width; x += RUN) {
            const int count = min_int(RUN, changed.x + changed.width - x);
            palette->alpha_kinds |= load_colors(palette, frame, x, y, count, colors);
            note_colors(palette, colors, count);
            note_smoothness(palette, colors, count);
        }
    }
    const size_t before = RANDOM_SAMPLES * (size_t)index / (size_t)frames;
    take_samples(palette, frame, RANDOM_SAMPLES * ((size_t)index + 1) / (size_t)frames - before);
    return true;
}

/* ---- Choosing ---- */

static void choose_exact(struct gif_palette *palette)
{
    palette->count = palette->exact.count;
    for (int i = 0; i < palette->count; i++) {
        memcpy(palette->colors[i], &palette->exact.colors[i], 3);
        if (!palette->exact.colors[i])
            palette->transparent = i;
    }
}

static void choose_fitted(struct gif_palette *palette, int most)
{
    /* Smooth gradients show bands unless they are dithered. A texture hides bands by itself, and
     * dither would only add noise. The weights were chosen by eye, on lit scenes. */
    const double smooth = (double)palette->smooth_pairs / (double)(palette->pairs + 1);
    palette->noise_weight = (float)clamp_double(0.9 - smooth, 0.25, 0.6);

    int opaque = 0;
    for (int i = 0; i < palette->sample_count; i++)
        if (palette->samples[i])
            palette->samples[opaque++] = palette->samples[i];
    palette->count =
        cluster_colors(palette->context, palette->samples, opaque, most, &palette->planes);
    for (int i = 0; i < palette->count; i++)
        for (int channel = 0; channel < 3; channel++)
            palette->colors[i][channel] = (uint8_t)palette->planes.samples[channel][i];
}

bool gif_palette_choose(struct gif_palette *palette, size_t frame_pixels, int frames)
{
    const bool wants_transparent = frames > 1 || palette->alpha_kinds & ALPHA_TRANSPARENT;
    palette->transparent = -1;
    if (palette->overflowed)
        choose_fitted(palette, INDEX_MAX_COLORS - wants_transparent);
    else
        choose_exact(palette);
    if (wants_transparent && palette->transparent < 0 && palette->count < INDEX_MAX_COLORS)
        palette->transparent = palette->count++;
    if (!palette->overflowed)
        return true;
    palette->cache_bits =
        min_int(63 - __builtin_clzll(frame_pixels * (size_t)frames), MAX_CACHE_BITS);
    palette->cache =
        memory_zeroed(palette->context, (size_t)1 << palette->cache_bits, sizeof *palette->cache);
    return palette->cache != NULL;
}

/* ---- Applying ---- */

/* Searching the palette is slow, and pictures repeat their colours. An entry of the cache has a
 * colour in its high half and that colour's mix in the low one, so it is right whoever wrote it. */
static uint32_t find_mix(const struct gif_palette *palette, uint32_t color)
{
    _Atomic uint64_t *slot = &palette->cache[hash_color(color, palette->cache_bits)];
    const uint64_t entry = atomic_load_explicit(slot, memory_order_relaxed);
    if (entry >> 32 == color)
        return (uint32_t)entry;
    const struct color_mix mix =
        KERNELS(palette->context, quantize)->mix(&palette->planes, color, palette->noise_weight);
    const uint32_t packed = mix.nearest | (uint32_t)mix.other << 8 | (uint32_t)mix.amount << 16;
    atomic_store_explicit(slot, (uint64_t)color << 32 | packed, memory_order_relaxed);
    return packed;
}

static void dither(const struct gif_palette *palette, const uint32_t *colors, int x, int y,
                   int count, uint8_t *indices)
{
    /* The 4x4 Bayer matrix, in 256ths. */
    static const uint8_t thresholds[4][4] = {
        {8, 136, 40, 168}, {200, 72, 232, 104}, {56, 184, 24, 152}, {248, 120, 216, 88}};
    const int scale = palette->scale;
    const uint8_t *pattern = thresholds[y / scale % 4];
    for (int i = 0, column = x / scale, step = x % scale; i < count; i++) {
        const uint32_t mix =
            colors[i] ? find_mix(palette, colors[i]) : (uint8_t)palette->transparent;
        /* The pattern is inverted when the pair swaps roles, so that it runs on without a seam. */
        const bool swapped = (mix & 255) > (mix >> 8 & 255);
        const uint32_t threshold = pattern[column & 3] ^ (swapped ? 255u : 0u);
        indices[i] = (uint8_t)(mix >> (mix >> 16 > threshold ? 8 : 0));
        if (++step == scale)
            step = 0, column++;
    }
}

void gif_palette_apply(const struct gif_palette *palette, wick_view frame, wick_rect area,
                       wick_view indices)
{
    uint32_t colors[RUN];
    for (int y = area.y; y < area.y + area.height; y++) {
        if (repeats_row_above(palette, area, y)) {
            memcpy(view_at(indices, area.x, y), view_at(indices, area.x, y - 1),
                   (size_t)area.width);
            continue;
        }
        for (int x = area.x; x < area.x + area.width; x += RUN) {
            const int count = min_int(RUN, area.x + area.width - x);
            uint8_t *to = view_row(indices, y) + x;
            load_colors(palette, frame, x, y, count, colors);
            if (palette->overflowed)
                dither(palette, colors, x, y, count, to);
            else
                KERNELS(palette->context, indexed)
                    ->look_up(&palette->exact, WICK_RGBA8, (const uint8_t *)colors, count, to);
        }
    }
}

void gif_palette_free(struct gif_palette *palette)
{
    memory_free(palette->context, palette->samples);
    memory_free(palette->context, (void *)palette->cache);
}

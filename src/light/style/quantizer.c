#include "light/style/quantizer.h"

#include "base/memory.h"
#include "base/rect.h"
#include "kernel/light/palette.h"
#include "light/style/color_map.h"

#include <string.h>

enum {
    MIN_CACHE_BITS = 9,
    MAX_CACHE_BITS = 18
};

struct quantizer {
    wick_context *context;
    struct swatches swatches;
    uint32_t *colors;
    struct palette_entry *entries;
    int bits;
    /* A cache is cleared on first use, so that a thread that never draws costs no memory. */
    bool cleared[WICK_MAX_THREADS];
};

static int cache_bits(wick_size size)
{
    int bits = MIN_CACHE_BITS;
    while (bits < MAX_CACHE_BITS && 4 << bits < size.width * size.height)
        bits++;
    return bits;
}

struct quantizer *quantizer_create(wick_context *context, const wick_style *style, wick_size size)
{
    struct quantizer *quantizer = memory_zeroed(context, 1, sizeof *quantizer);
    if (!quantizer)
        return NULL;
    const size_t room = (size_t)round_up(style->palette.count, MAX_LANES);
    quantizer->context = context;
    quantizer->bits = cache_bits(size);
    quantizer->colors = memory_zeroed(context, room, sizeof *quantizer->colors);
    quantizer->entries =
        memory_get(context, (size_t)wick_context_threads(context) << quantizer->bits,
                   sizeof *quantizer->entries);
    float *lab = quantizer->swatches.lab[0] = memory_get(context, room, 3 * sizeof *lab);
    if (!quantizer->colors || !quantizer->entries || !lab) {
        quantizer_free(quantizer);
        return NULL;
    }
    for (int i = 0; i < style->palette.count; i++)
        quantizer->colors[i] = color_word(style->palette.colors[i]);
    quantizer->swatches = (struct swatches){style->palette.count,
                                            style->dither,
                                            .colors = quantizer->colors,
                                            {lab, lab + room, lab + 2 * room}};
    KERNELS(context, palette)->measure(&quantizer->swatches);
    return quantizer;
}

void quantizer_free(struct quantizer *quantizer)
{
    if (!quantizer)
        return;
    memory_free(quantizer->context, quantizer->swatches.lab[0]);
    memory_free(quantizer->context, quantizer->entries);
    memory_free(quantizer->context, quantizer->colors);
    memory_free(quantizer->context, quantizer);
}

void quantizer_apply(struct quantizer *quantizer, struct span *span, struct range range,
                     bool has_alpha, int slot)
{
    const struct palette_cache cache = {quantizer->entries + ((size_t)slot << quantizer->bits),
                                        quantizer->bits};
    if (!quantizer->cleared[slot]) {
        memset(cache.entries, 0, sizeof *cache.entries << cache.bits);
        quantizer->cleared[slot] = true;
    }
    KERNELS(quantizer->context, palette)
        ->quantize(span, range, &quantizer->swatches, cache, has_alpha);
}

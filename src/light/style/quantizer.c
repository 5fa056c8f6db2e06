#include "light/style/quantizer.h"

#include "base/memory.h"
#include "base/rect.h"
#include "kernel/light/palette.h"

#include <string.h>

enum {
    FEWEST_MEMO_BITS = 9,
    MOST_MEMO_BITS = 18
};

struct quantizer {
    wick_context *context;
    struct swatches swatches;
    uint32_t *colors;
    struct palette_answer *answers;
    int bits;
    /* A memo is cleared on first use, so that a thread that never draws costs no memory. */
    bool cleared[WICK_MAX_THREADS];
};

static int memo_bits(wick_size size)
{
    int bits = FEWEST_MEMO_BITS;
    while (bits < MOST_MEMO_BITS && 4 << bits < size.width * size.height)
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
    quantizer->bits = memo_bits(size);
    quantizer->colors = memory_zeroed(context, room, sizeof *quantizer->colors);
    quantizer->answers =
        memory_get(context, (size_t)wick_context_threads(context) << quantizer->bits,
                   sizeof *quantizer->answers);
    float *lab = quantizer->swatches.lab[0] = memory_get(context, room, 3 * sizeof *lab);
    if (!quantizer->colors || !quantizer->answers || !lab) {
        quantizer_free(quantizer);
        return NULL;
    }
    for (int i = 0; i < style->palette.count; i++) {
        const uint8_t *color = style->palette.colors[i];
        quantizer->colors[i] = (uint32_t)(color[0] | color[1] << 8 | color[2] << 16);
    }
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
    memory_free(quantizer->context, quantizer->answers);
    memory_free(quantizer->context, quantizer->colors);
    memory_free(quantizer->context, quantizer);
}

void quantizer_apply(struct quantizer *quantizer, struct span *span, struct range range,
                     bool has_alpha, int slot)
{
    const struct palette_memo memo = {quantizer->answers + ((size_t)slot << quantizer->bits),
                                      quantizer->bits};
    if (!quantizer->cleared[slot]) {
        memset(memo.answers, 0, sizeof *memo.answers << memo.bits);
        quantizer->cleared[slot] = true;
    }
    KERNELS(quantizer->context, palette)->snap(span, range, &quantizer->swatches, memo, has_alpha);
}

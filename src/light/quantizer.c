#include "light/quantizer.h"

#include "base/memory.h"
#include "base/rect.h"
#include "kernel/light/palette.h"

#include <string.h>

enum {
    FEWEST_MEMO_BITS = 9,
    MOST_MEMO_BITS = 18
};

struct snapper {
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

struct snapper *snapper_create(wick_context *context, const wick_style *style, wick_size size)
{
    struct snapper *snapper = memory_zeroed(context, 1, sizeof *snapper);
    if (!snapper)
        return NULL;
    const size_t room = (size_t)round_up(style->palette.count, MAX_LANES);
    snapper->context = context;
    snapper->bits = memo_bits(size);
    snapper->colors = memory_zeroed(context, room, sizeof *snapper->colors);
    snapper->answers = memory_get(context, (size_t)wick_context_threads(context) << snapper->bits,
                                  sizeof *snapper->answers);
    float *lab = snapper->swatches.lab[0] = memory_get(context, room, 3 * sizeof *lab);
    if (!snapper->colors || !snapper->answers || !lab) {
        snapper_free(snapper);
        return NULL;
    }
    for (int i = 0; i < style->palette.count; i++) {
        const uint8_t *color = style->palette.colors[i];
        snapper->colors[i] = (uint32_t)(color[0] | color[1] << 8 | color[2] << 16);
    }
    snapper->swatches = (struct swatches){style->palette.count,
                                          style->dither,
                                          .colors = snapper->colors,
                                          {lab, lab + room, lab + 2 * room}};
    KERNELS(context, palette)->measure(&snapper->swatches);
    return snapper;
}

void snapper_free(struct snapper *snapper)
{
    if (!snapper)
        return;
    memory_free(snapper->context, snapper->swatches.lab[0]);
    memory_free(snapper->context, snapper->answers);
    memory_free(snapper->context, snapper->colors);
    memory_free(snapper->context, snapper);
}

void snapper_snap(struct snapper *snapper, struct span *span, struct range range, bool has_alpha,
                  int slot)
{
    const struct palette_memo memo = {snapper->answers + ((size_t)slot << snapper->bits),
                                      snapper->bits};
    if (!snapper->cleared[slot]) {
        memset(memo.answers, 0, sizeof *memo.answers << memo.bits);
        snapper->cleared[slot] = true;
    }
    KERNELS(snapper->context, palette)->snap(span, range, &snapper->swatches, memo, has_alpha);
}

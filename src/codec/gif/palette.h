/* The one palette of a GIF. It is exact if the frames have no more than 256 colours, with
 * transparency counting as one. Otherwise it is fitted to a sample of all the frames, and gradients
 * are dithered. An index depends only on a pixel's colour and position, so still pixels stay still.
 *
 *     gif_palette_scan(...) for each frame, gif_palette_choose(...), then gif_palette_apply(...) */
#ifndef CODEC_GIF_PALETTE_H
#define CODEC_GIF_PALETTE_H

#include "kernel/codec/quantize.h"

#include <stdatomic.h>

/* Start it zeroed, and set the first two members. */
struct gif_palette {
    wick_context *context;
    int scale; /* enlarged art is dithered in squares of this size, so that its pixels stay solid */
    unsigned alpha_kinds; /* of the pixels that were scanned */

    /* ---- Once it is chosen ---- */
    uint8_t colors[INDEX_MAX_COLORS][3];
    int count;
    int transparent; /* its index, or -1 */

    /* ---- Private ---- */
    struct color_index exact;
    bool overflowed; /* there are too many colours for `exact` */
    uint32_t *samples;
    int sample_count;
    uint32_t random;
    uint64_t pairs, smooth_pairs; /* of neighbouring pixels */
    struct palette_planes planes;
    float noise_weight;
    _Atomic uint64_t *cache; /* a hash table of colours and their mixes, which threads share */
    int cache_bits;
};

/* `changed` is all of the first of `frames` frames, and then what differs from the one before. This
 * and gif_palette_choose return false when memory runs out. */
bool gif_palette_scan(struct gif_palette *palette, wick_view frame, wick_rect changed, int index,
                      int frames);
/* An animation gets a transparent index if there is room, to stand for pixels that do not change.
 */
bool gif_palette_choose(struct gif_palette *palette, size_t frame_pixels, int frames);
/* Fills `area` of `indices`, which is grey and as large as the frame. Threads may call it at once.
 */
void gif_palette_apply(const struct gif_palette *palette, wick_view frame, wick_rect area,
                       wick_view indices);
void gif_palette_free(struct gif_palette *palette);

#endif

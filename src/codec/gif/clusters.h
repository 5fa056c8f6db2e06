/* Chooses the palette that stands best for a sample of colours. */
#ifndef CODEC_GIF_CLUSTERS_H
#define CODEC_GIF_CLUSTERS_H

#include "kernel/codec/quantize.h"

/* Fills `palette` with up to `most` colours, and returns how many. There must be a sample, and they
 * are reordered. Colours are words with red in the low byte. */
int cluster_colors(wick_context *context, uint32_t *samples, int count, int most,
                   struct palette_planes *palette);

#endif

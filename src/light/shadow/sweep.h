/* Shadows by sweeping rays outward from a light. A light with a size is many points over its disc,
 * each swept in turn, and a pixel's visibility is the fraction of them that it sees. */
#ifndef LIGHT_SHADOW_SWEEP_H
#define LIGHT_SHADOW_SWEEP_H

#include "light/shadow/levels.h"
#include "light/shadow/source.h"

/* The scratch memory that a sweep needs for a window of this size. */
size_t shadow_sweep_bytes(wick_size size);

/* Writes 0..255 for each pixel of `area`, which lies within the reach, to a GRAY8 view of that
 * size. No pixel depends on which area was asked for. */
void shadow_sweep(struct shadow_levels *levels, uint8_t *scratch,
                  const struct shadow_source *source, wick_rect area, wick_view visibility);

#endif

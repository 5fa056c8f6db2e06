/* Hard shadows, by sweeping rays outward from the light. */
#ifndef LIGHT_SHADOW_SWEEP_H
#define LIGHT_SHADOW_SWEEP_H

#include "light/shadow/levels.h"

/* A light of any type, as a ball. */
struct shadow_source {
    wick_vector position; /* within 1e30 of the origin on each axis */
    double size;
    wick_rect reach; /* in the image; with the position, it settles where the rays go */
};

/* Writes 255 or 0 for each pixel of `area`, which lies within the reach, to a GRAY8 view of that
 * size. If the source has a size, the codes of kernel/light/penumbra.h stand in for 0. */
void shadow_sweep(struct shadow_levels *levels, const struct shadow_source *source, wick_rect area,
                  wick_view seen);

#endif

/* Soft shadows: hard ones, blurred by the penumbra that each pixel's blocker gives it. */
#ifndef LIGHT_SHADOW_SOFTEN_H
#define LIGHT_SHADOW_SOFTEN_H

#include "light/shadow/sweep.h"

/* Working memory, which only a light with a size ever touches. */
struct shadow_softener {
    struct strip_square *squares;
    struct strip_bytes *bytes;
    struct strip_pixels *scratch;
};

/* False when memory runs out. Either way, it needs shadow_softener_free. */
bool shadow_softener_init(struct shadow_softener *softener, const struct shadow_levels *levels);
void shadow_softener_free(struct shadow_softener *softener, wick_context *context);

/* As shadow_sweep, but writes 0..255. */
void shadow_sweep_soft(const struct shadow_softener *softener, struct shadow_levels *levels,
                       const struct shadow_source *source, wick_rect area, wick_view seen);

#endif

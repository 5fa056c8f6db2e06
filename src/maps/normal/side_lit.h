/* Photometric stereo: normals from a sprite as it is drawn under a light from each side. */
#ifndef MAPS_NORMAL_SIDE_LIT_H
#define MAPS_NORMAL_SIDE_LIT_H

#include "base/plane.h"

/* `drawings` are in the order of wick_side, and zeroed where absent; there is one on each axis at
 * least. `art` may be zeroed too. Fills `slopes` with the rise rightward and downward, on the pool.
 * False means no memory. */
bool solve_side_lit(wick_context *context, const wick_view drawings[WICK_SIDE_COUNT], wick_view art,
                    const struct plane slopes[2]);

#endif

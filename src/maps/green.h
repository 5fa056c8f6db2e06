/* Which way a normal map's green runs, from all the evidence that there is. */
#ifndef MAPS_GREEN_H
#define MAPS_GREEN_H

#include "maps/normal_stats.h"

/* `classified` is the classification of `map`. If the curl has already decided there, this returns
 * at once; otherwise it also weighs the outline and the colour map, in a bounded time. `color` may
 * be zeroed, or have another resolution. The answer is relative to red, which is taken to point
 * right, and it is WICK_GREEN_UNKNOWN unless the evidence is clear. */
wick_green green_of_map(wick_context *context, const struct classification *classified,
                        wick_view map, wick_encoding encoding, wick_view color);

#endif

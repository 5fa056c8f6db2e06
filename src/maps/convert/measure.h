/* What wick_convert has to measure in a whole map before it can change it. */
#ifndef MAPS_CONVERT_MEASURE_H
#define MAPS_CONVERT_MEASURE_H

#include "maps/convert/steps.h"

/* True if alpha cuts a sprite out, and false if it holds data such as a height, or is absent. */
bool alpha_is_coverage(const struct steps *steps, wick_view map);

/* The direction that the flat areas of `map` face after steps_load: the median of X and of Y. A
 * mean would be pulled away by slopes that mostly face one side. */
wick_vector typical_normal(const struct steps *steps, wick_view map);

#endif

/* Resizing a normal map: the mean over each pixel's area to shrink it, and a bilinear blend to
 * enlarge it. Vectors are weighted by alpha, and come out of unit length. */
#ifndef MAPS_RESIZE_H
#define MAPS_RESIZE_H

#include "job/job.h"
#include "maps/steps.h"

/* Takes `map` through the steps, of which the moving of pixels has been done. */
wick_status resize_map(wick_context *context, wick_view map, const struct steps *steps,
                       struct job_output output, wick_report *report);

#endif

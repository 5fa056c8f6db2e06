/* Resizing: the mean over each pixel's area to shrink, and a bilinear blend to enlarge. */
#ifndef MAPS_RESIZE_H
#define MAPS_RESIZE_H

#include "job/job.h"
#include "maps/convert/steps.h"

/* Takes `map` through `steps`, whose mirrors and rotations have already moved its pixels. */
wick_status resize_map(wick_context *context, wick_view map, const struct steps *steps,
                       struct job_output output, wick_report *report);

/* A copy of `from` at another size, in the same format. Normals come out at unit length. In any
 * other image, each channel is filtered on its own. */
wick_status resample_image(wick_context *context, wick_view from, wick_size size,
                           bool holds_normals, wick_image **image, wick_report *report);

/* Whether one size is the other scaled evenly, allowing for rounding to whole pixels. */
bool same_aspect(wick_size a, wick_size b);

#endif

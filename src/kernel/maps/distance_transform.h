/* Exact Euclidean distances: first down each column, then along each row. Rows have room for
 * `count` rounded up to MAX_LANES.
 *
 * A depth is the distance to the nearest pixel outside the silhouette, so 0 is outside. */
#ifndef KERNEL_MAPS_DISTANCE_TRANSFORM_H
#define KERNEL_MAPS_DISTANCE_TRANSFORM_H

#include "kernel/kernel.h"

/* Deeper than any picture allows: no silhouette is in sight. Twice its square fits 32 bits. */
#define DEPTH_FAR 40960.0f

enum {
    /* How far a line goes on past its right margin. */
    DEPTH_LINE_SPARE = 6 * MAX_LANES
};

/* A row of depths down the columns, with all that may be nearest to it in a margin on each side. */
struct depth_line {
    const float *depths; /* from the left margin on */
    int count, margin;
    uint32_t *scratch[2]; /* each as long as `depths` */
};

struct depth_kernels {
    /* DEPTH_FAR inside and 0 outside. `alpha` may be NULL. */
    void (*seed)(const float *alpha, int count, float *depths);
    /* Makes no depth more than one above its neighbour's. */
    void (*descend)(const float *neighbours, int count, float *depths);
    /* Writes the true depths, clears the rest of the last vector, and returns the largest. */
    float (*measure)(const struct depth_line *line, float *depths);
};

DECLARE_KERNELS(depth);

#endif

/* Exact Euclidean distances: first down each column, then along each row. Rows have room for
 * `count` rounded up to MAX_LANES.
 *
 * Each is the distance to the nearest pixel outside the silhouette, so 0 is outside. */
#ifndef KERNEL_MAPS_DISTANCE_TRANSFORM_H
#define KERNEL_MAPS_DISTANCE_TRANSFORM_H

#include "kernel/kernel.h"

/* More than any real distance, so the picture has no silhouette. Twice its square fits 32 bits. */
#define DISTANCE_FAR 40960.0f

enum {
    /* How far a line goes on past its right margin. */
    DISTANCE_LINE_SPARE = 6 * MAX_LANES
};

/* A row of the distances down each column. Its margins hold every column that may be nearest. */
struct distance_line {
    const float *distances; /* from the left margin on */
    int count, margin;
    uint32_t *scratch[2]; /* each as long as `distances` */
};

struct distance_kernels {
    /* DISTANCE_FAR inside and 0 outside. `alpha` may be NULL. */
    void (*seed)(const float *alpha, int count, float *distances);
    /* Makes no distance more than one above its neighbour's. */
    void (*propagate)(const float *neighbours, int count, float *distances);
    /* Writes the true distances, clears the rest of the last vector, and returns the largest. */
    float (*measure)(const struct distance_line *line, float *distances);
};

DECLARE_KERNELS(distance);

#endif

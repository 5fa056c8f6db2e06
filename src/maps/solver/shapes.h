/* The separate shapes in the domain of a Poisson equation: its 4-connected components. */
#ifndef MAPS_SOLVER_SHAPES_H
#define MAPS_SOLVER_SHAPES_H

#include "maps/solver/poisson.h"

/* Some pixels of one row. The first run of each shape also describes the whole shape. */
struct run {
    uint16_t left, right; /* `right` is just past it */
    int shape;            /* the index of that first run */
    int area;
    uint16_t box_left, box_right, box_top, box_bottom;
    struct value_range range; /* of the solution */
};

struct shapes {
    struct run *runs;
    int *row_starts; /* the first run of each row, and then the count */
};

/* There is room for the most runs that `size` can have, but memory that is never used costs next to
 * nothing. False means no memory, and still calls for shapes_release. */
bool shapes_init(struct shapes *shapes, wick_context *context, wick_size size);
void shapes_release(struct shapes *shapes, wick_context *context);

/* For an equation that has been solved. Returns the widest range of any shape. */
struct value_range shapes_find(struct shapes *shapes, const struct poisson *poisson);

#endif

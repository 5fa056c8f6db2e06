/* Solves the equation of kernel/maps/poisson.h on a domain of any shape, by conjugate gradients
 * with a multigrid preconditioner. It takes 28 bytes a pixel, and allocates only in poisson_init.
 */
#ifndef MAPS_SOLVER_POISSON_H
#define MAPS_SOLVER_POISSON_H

#include "maps/solver/multigrid.h"

struct poisson {
    struct multigrid grid;
    struct plane solution; /* 0 outside the domain, with its margins filled */
    struct plane direction;
};

/* For a zeroed `poisson`. False means no memory, and still calls for poisson_release. */
bool poisson_init(struct poisson *poisson, wick_context *context, struct plane shape);
void poisson_release(struct poisson *poisson);
/* To any size up to the first. */
void poisson_resize(struct poisson *poisson, wick_size size);

/* The caller fills these two. Past the width, up to a whole vector, both must be 0, and so must the
 * source outside the domain. */
static inline const struct plane *poisson_stencils(const struct poisson *poisson)
{
    return &poisson->grid.levels[0].stencils;
}

static inline const struct plane *poisson_source(const struct poisson *poisson)
{
    return &poisson->grid.levels[0].source;
}

/* Optional: has the system map a row of the solver's memory now. That is a quarter of the time of a
 * solve, and a caller can overlap it with decoding. */
void poisson_touch_row(const struct poisson *poisson, int y);

/* Runs on the pool, and overwrites the source. It stops when the error in the solution's slopes is
 * about `tolerance` times those slopes, or when the context is cancelled. */
void poisson_solve(struct poisson *poisson, float screening, double tolerance);

#endif

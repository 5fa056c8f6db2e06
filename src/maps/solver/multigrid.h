/* One multigrid V-cycle: a quick approximate solution of the equation in kernel/maps/poisson.h. */
#ifndef MAPS_SOLVER_MULTIGRID_H
#define MAPS_SOLVER_MULTIGRID_H

#include "base/plane.h"
#include "kernel/maps/poisson.h"

enum {
    MULTIGRID_LEVELS = 17, /* enough to halve the longest side down to 2 */
    SOLVER_BAND_ROWS = 128
};

struct multigrid_level {
    struct plane stencils; /* not floats: see stencil_row() */
    struct plane source, smoothed, solution;
    float screening;
};

struct multigrid {
    wick_context *context;
    const struct poisson_kernels *kernels;
    struct multigrid_level levels[MULTIGRID_LEVELS]; /* from the finest */
    int level_count;
    float *scratch;
    double *band_sums; /* one for each band of the finest level */
};

static inline int32_t *stencil_row(const struct plane *stencils, int y)
{
    return (int32_t *)plane_row(stencils, y);
}

/* For a zeroed `grid`. False means no memory, and still calls for multigrid_release. */
bool multigrid_init(struct multigrid *grid, wick_context *context, struct plane shape);
void multigrid_release(struct multigrid *grid);
/* To any size up to the first. */
void multigrid_resize(struct multigrid *grid, wick_size size);

/* A slot's 20 rows of scratch memory, at the finest level's pitch. They are free between cycles. */
float *multigrid_scratch(const struct multigrid *grid, int slot);

/* Adds up `band_sums`, always in one order. */
double multigrid_total(const struct multigrid *grid);

/* Derives the coarser levels from the finest one's stencils. */
void multigrid_prepare(struct multigrid *grid, float screening);
/* Fills the finest level's solution from its source, and returns the dot product of the two. */
double multigrid_cycle(const struct multigrid *grid);

#endif

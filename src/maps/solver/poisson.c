#include "maps/solver/poisson.h"

#include "base/pool.h"
#include "base/text.h"

enum {
    /* Compact shapes take 2 to 6. A maze is slower, since coarse levels join its corridors. */
    MOST_ITERATIONS = 200,
    PAGE_FLOATS = 1024
};

bool poisson_init(struct poisson *poisson, wick_context *context, struct plane shape)
{
    poisson->solution = poisson->direction = shape;
    return multigrid_init(&poisson->grid, context, shape) &&
           plane_allocate(context, &poisson->solution) &&
           plane_allocate(context, &poisson->direction);
}

void poisson_release(struct poisson *poisson)
{
    wick_context *context = poisson->grid.context;
    if (!context)
        return;
    plane_free(context, &poisson->solution);
    plane_free(context, &poisson->direction);
    multigrid_release(&poisson->grid);
}

void poisson_resize(struct poisson *poisson, wick_size size)
{
    multigrid_resize(&poisson->grid, size);
    plane_resize(&poisson->solution, size);
    plane_resize(&poisson->direction, size);
}

void poisson_touch_row(const struct poisson *poisson, int y)
{
    const struct multigrid_level *finest = poisson->grid.levels;
    const struct plane *const planes[] = {&poisson->solution, &poisson->direction,
                                          &finest->smoothed, &finest->solution};
    for (size_t i = 0; i < COUNT_OF(planes); i++)
        for (int x = 0; x < planes[i]->width; x += PAGE_FLOATS)
            plane_row(planes[i], y)[x] = 0;
}

/* The finest level's source serves as the residual, and its solution as the preconditioned one. */
struct iteration {
    struct poisson *poisson;
    const struct poisson_kernels *kernels;
    const struct multigrid_level *finest;
    bool first, last;
    float factor;
    /* Returns its part of a sum. `slot` picks the thread's scratch memory. */
    double (*row)(const struct iteration *iteration, int y, int slot);
};

static void run_band(void *data, int band, int slot)
{
    const struct iteration *iteration = data;
    const struct plane *plane = &iteration->finest->source;
    const int bottom = min_int((band + 1) * SOLVER_BAND_ROWS, plane->height);
    double sum = 0;
    for (int y = band * SOLVER_BAND_ROWS; y < bottom; y++)
        sum += iteration->row(iteration, y, slot);
    iteration->poisson->grid.band_sums[band] = sum;
}

static double run_rows(struct iteration *iteration,
                       double (*row)(const struct iteration *, int, int))
{
    const int bands = divide_up(iteration->finest->source.height, SOLVER_BAND_ROWS);
    iteration->row = row;
    parallel_for(iteration->poisson->grid.context, bands, run_band, iteration);
    return multigrid_total(&iteration->poisson->grid);
}

static struct poisson_row direction_row(const struct iteration *iteration, int y,
                                        const float *source)
{
    const struct plane *direction = &iteration->poisson->direction;
    return (struct poisson_row){
        stencil_row(&iteration->finest->stencils, y),
        {plane_row(direction, y - 1), plane_row(direction, y), plane_row(direction, y + 1)},
        source,
        direction->width,
        iteration->finest->screening};
}

static double turn_direction(const struct iteration *iteration, int y, int slot)
{
    const struct plane *direction = &iteration->poisson->direction;
    float *const row = plane_row(direction, y);
    (void)slot;
    iteration->kernels->add_scaled(plane_row(&iteration->finest->solution, y), iteration->factor,
                                   row, direction->width, row);
    plane_fill_margins(direction, row);
    return 0;
}

static double measure_direction(const struct iteration *iteration, int y, int slot)
{
    const struct poisson_row row =
        direction_row(iteration, y, plane_zeros(&iteration->finest->source));
    float *spare = multigrid_scratch(&iteration->poisson->grid, slot);
    iteration->kernels->apply(&row, 1, spare);
    return iteration->kernels->dot(row.values[1], spare, row.count);
}

static double take_step(const struct iteration *iteration, int y, int slot)
{
    const struct plane *solution = &iteration->poisson->solution;
    float *const values = plane_row(solution, y);
    float *const residual = plane_row(&iteration->finest->source, y);
    const struct poisson_row row = direction_row(iteration, y, residual);
    (void)slot;
    iteration->kernels->add_scaled(iteration->first ? plane_zeros(solution) : values,
                                   iteration->factor, row.values[1], row.count, values);
    plane_fill_margins(solution, values);
    if (!iteration->last)
        iteration->kernels->apply(&row, -iteration->factor, residual);
    return 0;
}

void poisson_solve(struct poisson *poisson, float screening, double tolerance)
{
    struct multigrid *grid = &poisson->grid;
    struct iteration iteration = {poisson, grid->kernels, grid->levels};
    double old_residual = 0, old_gain = 0, energy = 0;
    multigrid_prepare(grid, screening);
    for (int count = 1; !iteration.last; count++) {
        const double residual = multigrid_cycle(grid);
        iteration.first = count == 1;
        if (iteration.first) {
            plane_swap(&poisson->direction, &grid->levels[0].solution);
        } else {
            iteration.factor = (float)(residual / old_residual);
            run_rows(&iteration, turn_direction);
        }
        const double curvature = run_rows(&iteration, measure_direction);
        const double step = residual > 0 && curvature > 0 ? residual / curvature : 0;
        /* The squared error falls by this much. If the next gain shrinks as this one did, then it
         * is about the error that is left. */
        const double gain = step * residual;
        energy += gain;
        iteration.last = step == 0 || gain * gain < tolerance * tolerance * energy * old_gain ||
                         count == MOST_ITERATIONS || wick_context_cancelled(grid->context);
        iteration.factor = (float)step;
        run_rows(&iteration, take_step);
        old_residual = residual;
        old_gain = gain;
    }
}

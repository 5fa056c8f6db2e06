/* On the way down, each level is smoothed by a few Jacobi steps, and what they leave unsolved goes
 * to a level of half the size. On the way up, each level adds that level's solution and is smoothed
 * again. Both ways, the steps follow each other down a band one row apart, so that the rows between
 * them stay in the cache. */
#include "maps/solver/multigrid.h"

#include "base/memory.h"
#include "base/pool.h"

enum {
    STEPS = 4,
    RING_ROWS = 4, /* kept of each stage; the next one reads three */
    SCRATCH_ROWS = (STEPS + 1) * RING_ROWS
};

/* The reciprocals of the Chebyshev nodes on [0.5, 2]. Together, these steps damp that range of
 * eigenvalues, which a coarser level cannot represent, as far as any four steps can. */
static const float damping[STEPS] = {0.5147f, 0.6506f, 1.0384f, 1.7950f};

static int band_count(const struct multigrid_level *level)
{
    return divide_up(level->stencils.height, SOLVER_BAND_ROWS);
}

void multigrid_resize(struct multigrid *grid, wick_size size)
{
    grid->level_count = 0;
    for (bool more = true; more; size = (wick_size){(size.width + 1) / 2, (size.height + 1) / 2}) {
        struct multigrid_level *level = &grid->levels[grid->level_count++];
        plane_resize(&level->stencils, size);
        plane_resize(&level->source, size);
        plane_resize(&level->smoothed, size);
        plane_resize(&level->solution, size);
        more = max_int(size.width, size.height) > 2;
    }
}

bool multigrid_init(struct multigrid *grid, wick_context *context, struct plane shape)
{
    grid->context = context;
    grid->kernels = KERNELS(context, poisson);
    for (int i = 0; i < MULTIGRID_LEVELS; i++)
        grid->levels[i] = (struct multigrid_level){shape, shape, shape, shape};
    multigrid_resize(grid, (wick_size){shape.width, shape.height});
    for (struct multigrid_level *level = grid->levels; level < grid->levels + grid->level_count;
         level++)
        if (!plane_allocate(context, &level->stencils) ||
            !plane_allocate(context, &level->source) ||
            !plane_allocate(context, &level->smoothed) ||
            !plane_allocate(context, &level->solution))
            return false;
    const int rows = parallel_slots(context, band_count(grid->levels)) * SCRATCH_ROWS + 1;
    grid->scratch = memory_zeroed(context, (size_t)rows * (size_t)plane_pitch(shape.width),
                                  sizeof *grid->scratch);
    grid->band_sums = memory_get(context, (size_t)band_count(grid->levels), sizeof(double));
    return grid->scratch && grid->band_sums;
}

void multigrid_release(struct multigrid *grid)
{
    for (int i = 0; i < MULTIGRID_LEVELS; i++) {
        plane_free(grid->context, &grid->levels[i].stencils);
        plane_free(grid->context, &grid->levels[i].source);
        plane_free(grid->context, &grid->levels[i].smoothed);
        plane_free(grid->context, &grid->levels[i].solution);
    }
    memory_free(grid->context, grid->scratch);
    memory_free(grid->context, grid->band_sums);
}

float *multigrid_scratch(const struct multigrid *grid, int slot)
{
    return grid->scratch + PLANE_ALIGNMENT + grid->levels[0].source.pitch * SCRATCH_ROWS * slot;
}

double multigrid_total(const struct multigrid *grid)
{
    double sum = 0;
    for (int band = 0; band < band_count(grid->levels); band++)
        sum += grid->band_sums[band];
    return sum;
}

/* Work on one level. `coarse` is NULL at the coarsest. */
struct pass {
    const struct multigrid *grid;
    const struct multigrid_level *level, *coarse;
    bool upward;
};

/* ---- Coarser equations ---- */

static int32_t copied_weight(int32_t stencil, enum stencil_field from, enum stencil_field to)
{
    return (stencil >> from & STENCIL_WEIGHT_MASK) << to;
}

static void coarsen_band(void *data, int band, int slot)
{
    const struct pass *pass = data;
    const struct plane *fine = &pass->level->stencils, *coarse = &pass->coarse->stencils;
    const int bottom = min_int((band + 1) * SOLVER_BAND_ROWS, fine->height);
    (void)slot;
    for (int y = band * SOLVER_BAND_ROWS; y < bottom; y += 2) {
        int32_t *const row = stencil_row(coarse, y / 2);
        const int32_t *lower =
            y + 1 < fine->height ? stencil_row(fine, y + 1) : (const int32_t *)plane_zeros(fine);
        pass->grid->kernels->coarsen_stencils(stencil_row(fine, y), lower, fine->width, row);
        /* The last coarse pixel of an odd row has no right half, whose weight it would take. */
        if (fine->edge_x == EDGE_WRAP && fine->width % 2)
            row[coarse->width - 1] |= copied_weight(row[0], STENCIL_LEFT, STENCIL_RIGHT);
    }
}

void multigrid_prepare(struct multigrid *grid, float screening)
{
    grid->levels[0].screening = screening;
    for (int i = 1; i < grid->level_count; i++) {
        const struct multigrid_level *fine = &grid->levels[i - 1];
        const struct plane *coarse = &grid->levels[i].stencils;
        grid->levels[i].screening = 4 * fine->screening;
        parallel_for(grid->context, band_count(fine), coarsen_band,
                     &(struct pass){grid, fine, fine + 1});
        if (coarse->edge_y == EDGE_WRAP && fine->stencils.height % 2)
            for (int x = 0; x < coarse->width; x++)
                stencil_row(coarse, -1)[x] |=
                    copied_weight(stencil_row(coarse, 0)[x], STENCIL_UP, STENCIL_DOWN);
    }
}

/* ---- The cycle ----
 *
 * Stage    Downward                  Upward
 * 0        a step from zero          `smoothed` plus the coarse solution
 * 1, 2     steps                     steps
 * 3        a step, into `smoothed`   a step
 * 4        the residual              a step, into `solution`
 */

struct band_rows {
    struct pass pass;
    int top, bottom;
    float *ring;
};

/* Whether a stage computes row `y`. Past the band, it computes what later stages will read. */
static bool computes(const struct band_rows *rows, int stage, int y)
{
    const struct plane *plane = &rows->pass.level->solution;
    return y >= rows->top - (STEPS - stage) && y < rows->bottom + (STEPS - stage) &&
           (plane->edge_y == EDGE_WRAP || (y >= 0 && y < plane->height));
}

static inline float *stage_row(const struct band_rows *rows, int stage, int y)
{
    const struct multigrid_level *level = rows->pass.level;
    const struct plane *result = rows->pass.upward ? &level->solution : &level->smoothed;
    if (result->edge_y != EDGE_WRAP && (y = edge_index(y, result->height, result->edge_y)) < 0)
        return plane_zeros(result);
    if (stage == STEPS - !rows->pass.upward && y >= rows->top && y < rows->bottom)
        return result->values + y * result->pitch;
    return rows->ring + (stage * RING_ROWS + (y & (RING_ROWS - 1))) * result->pitch;
}

static void compute_row(const struct band_rows *rows, int stage, int y)
{
    const struct poisson_kernels *kernels = rows->pass.grid->kernels;
    const struct multigrid_level *level = rows->pass.level, *coarse = rows->pass.coarse;
    const float *const zeros = plane_zeros(&level->source);
    struct poisson_row row = {stencil_row(&level->stencils, y),
                              {zeros, zeros, zeros},
                              plane_row(&level->source, y),
                              level->source.width,
                              level->screening};
    float *const to = stage_row(rows, stage, y);
    for (int i = 0; i < 3 && stage > 0; i++)
        row.values[i] = stage_row(rows, stage - 1, y + i - 1);

    if (rows->pass.upward && stage == 0) {
        const int coarse_y = wrap_index(y, level->source.height) / 2;
        kernels->add_coarse(plane_row(&level->smoothed, y),
                            coarse ? plane_row(&coarse->solution, coarse_y) : zeros, row.count, to);
    } else if (rows->pass.upward || stage < STEPS) {
        kernels->relax(&row, damping[stage - rows->pass.upward], to);
    } else if (coarse) {
        kernels->apply(&row, -1, to);
        if (y % 2 || y + 1 == level->source.height)
            kernels->coarsen_values(to, y % 2 ? stage_row(rows, stage, y - 1) : zeros, row.count,
                                    plane_row(&coarse->source, y / 2));
    }
    plane_fill_margins(&level->source, to);
}

static void smooth_band(void *data, int band, int slot)
{
    const struct pass *pass = data;
    const struct band_rows rows = {
        *pass, band * SOLVER_BAND_ROWS,
        min_int((band + 1) * SOLVER_BAND_ROWS, pass->level->source.height),
        multigrid_scratch(pass->grid, slot)};
    const bool is_last = pass->upward && pass->level == pass->grid->levels;
    double sum = 0;
    for (int y = rows.top - STEPS; y < rows.bottom + STEPS; y++) {
        for (int stage = 0; stage <= STEPS; stage++)
            if (computes(&rows, stage, y - stage))
                compute_row(&rows, stage, y - stage);
        if (is_last && y - STEPS >= rows.top)
            sum += pass->grid->kernels->dot(plane_row(&pass->level->source, y - STEPS),
                                            plane_row(&pass->level->solution, y - STEPS),
                                            pass->level->source.width);
    }
    pass->grid->band_sums[band] = sum;
}

static void smooth_level(const struct multigrid *grid, int index, bool upward)
{
    const struct multigrid_level *level = &grid->levels[index];
    struct pass pass = {grid, level, index + 1 < grid->level_count ? level + 1 : NULL, upward};
    parallel_for(grid->context, band_count(level), smooth_band, &pass);
}

double multigrid_cycle(const struct multigrid *grid)
{
    for (int i = 0; i < grid->level_count; i++)
        smooth_level(grid, i, false);
    for (int i = grid->level_count - 1; i >= 0; i--)
        smooth_level(grid, i, true);
    return multigrid_total(grid);
}

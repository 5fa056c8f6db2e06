/* Poisson's equation is solved twice: for the silhouette alone, and with cuts along the colour
 * edges. kernel/maps/balloon.h says how the solutions become slopes. */
#include "maps/normal/balloon.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "kernel/maps/balloon.h"
#include "maps/solver/shapes.h"

#include <math.h>

/* Leaves the normals within about a level of the exact solution's. */
#define TOLERANCE 2e-3

struct balloon {
    wick_context *context;
    const struct balloon_kernels *kernels;
    bool gives_body, gives_parts;
    struct poisson poisson; /* of the parts, in the end */
    struct plane body;
    struct shapes shapes;

    /* The present picture: */
    wick_rect box;  /* the part of it that the planes cover */
    wick_view art;  /* its pixels there */
    bool is_closed; /* nothing goes on past an edge, so each shape is all in view */
    bool cuts;      /* for fill_equation */
};

struct balloon *balloon_create(const struct height_map *map, bool body, bool parts)
{
    wick_context *context = map->context;
    const struct plane shape = height_map_plane(map);
    struct balloon *balloon = memory_get(context, 1, sizeof *balloon);
    if (!balloon)
        return NULL;
    *balloon = (struct balloon){
        context,       KERNELS(context, balloon),
        body,          parts,
        .body = shape, .is_closed = shape.edge_x == EDGE_ZERO && shape.edge_y == EDGE_ZERO};
    if (poisson_init(&balloon->poisson, context, shape) &&
        plane_allocate(context, &balloon->body) &&
        shapes_init(&balloon->shapes, context, (wick_size){shape.width, shape.height}))
        return balloon;
    balloon_free(balloon);
    return NULL;
}

void balloon_free(struct balloon *balloon)
{
    if (!balloon)
        return;
    poisson_release(&balloon->poisson);
    plane_free(balloon->context, &balloon->body);
    shapes_release(&balloon->shapes, balloon->context);
    memory_free(balloon->context, balloon);
}

/* The slopes take the place of two planes that the solver has finished with. */
static const struct plane *slope_plane(const struct balloon *balloon, int axis)
{
    const struct multigrid_level *finest = balloon->poisson.grid.levels;
    return axis ? &finest->smoothed : &finest->source;
}

static float *scratch_row(const struct balloon *balloon, int slot, int index)
{
    return multigrid_scratch(&balloon->poisson.grid, slot) + index * balloon->body.pitch;
}

static void run_bands(struct balloon *balloon, loop_body *body)
{
    parallel_for(balloon->context, divide_up(balloon->box.height, SOLVER_BAND_ROWS), body, balloon);
}

/* ---- The equations ---- */

static void load_features(const struct balloon *balloon, int y, float *const rows[COLOR_FEATURES])
{
    const struct plane *shape = &balloon->body;
    y = edge_index(y, shape->height, shape->edge_y);
    if (y < 0)
        plane_fill(rows[0], shape->width, NAN);
    else
        balloon->kernels->features(balloon->art.format, view_row(balloon->art, y), shape->width,
                                   rows);
    for (int i = 0; i < COLOR_FEATURES; i++)
        plane_fill_margins(shape, rows[i]);
    if (shape->edge_x == EDGE_ZERO)
        rows[0][-1] = rows[0][shape->width] = NAN;
}

static void fill_equation(void *data, int band, int slot)
{
    const struct balloon *balloon = data;
    const struct poisson *poisson = &balloon->poisson;
    const int top = band * SOLVER_BAND_ROWS;
    for (int y = top - 1; y <= min_int(top + SOLVER_BAND_ROWS, balloon->box.height); y++) {
        struct feature_rows features;
        float *newest[COLOR_FEATURES];
        for (int i = 0; i < COLOR_FEATURES; i++)
            for (int row = 0; row < 3; row++)
                features.rows[i][row] = newest[i] =
                    scratch_row(balloon, slot, 3 * i + (y + 1 + row) % 3);
        load_features(balloon, y, newest);
        if (y > top)
            balloon->kernels->equation(&features, balloon->box.width, balloon->cuts,
                                       stencil_row(poisson_stencils(poisson), y - 1),
                                       plane_row(poisson_source(poisson), y - 1));
    }
}

static void solve(struct balloon *balloon, bool cuts)
{
    /* Art that goes on past an edge has no size of its own. Screening levels it off at a distance
     * that depends on the picture's size alone, so that neighbouring tiles match. */
    const float width = (float)min_int(balloon->box.width, balloon->box.height) / 6;
    balloon->cuts = cuts;
    run_bands(balloon, fill_equation);
    poisson_solve(&balloon->poisson, balloon->is_closed ? 0 : 1 / (width * width), TOLERANCE);
}

/* ---- The slopes ---- */

struct form {
    float ball, slab, peak; /* as in struct balloon_rows */
};

/* 0 at `from`, and 1 at `to` and beyond. */
static float ramp(double value, double from, double to)
{
    return (float)clamp_double((value - from) / (to - from), 0, 1);
}

static struct form form_of(const struct balloon *balloon, const struct run *shape)
{
    const double peak = max_double((double)shape->range.high, 0.25);
    /* 1 for a disc, 1.08 for a square, and more the longer or the more branched a shape is. */
    const double spread = shape->area / (3.14159265 * peak);
    const double filled = shape->area / ((double)(shape->box_right - shape->box_left) *
                                         (shape->box_bottom - shape->box_top));
    if (!balloon->is_closed)
        return (struct form){.peak = (float)peak};
    /* A long rectangle is a rod, and not a slab. */
    return (struct form){ramp(spread, 1.13, 1), ramp(filled, 0.92, 0.98) * ramp(spread, 2.2, 1.5),
                         (float)peak};
}

static void fill_forms(const struct balloon *balloon, int y, float *const rows[3])
{
    const struct run *runs = balloon->shapes.runs;
    for (int i = 0; i < 3; i++)
        plane_fill(rows[i], round_up(balloon->box.width, MAX_LANES), i == 2 ? 1.0f : 0.0f);
    for (int at = balloon->shapes.row_starts[y]; at < balloon->shapes.row_starts[y + 1]; at++) {
        const struct form form = form_of(balloon, &runs[runs[at].shape]);
        const float values[3] = {form.ball, form.slab, form.peak};
        for (int i = 0; i < 3; i++)
            plane_fill(rows[i] + runs[at].left, runs[at].right - runs[at].left, values[i]);
    }
}

static void fill_slopes(void *data, int band, int slot)
{
    const struct balloon *balloon = data;
    float *const forms[3] = {scratch_row(balloon, slot, 0), scratch_row(balloon, slot, 1),
                             scratch_row(balloon, slot, 2)};
    const int bottom = min_int((band + 1) * SOLVER_BAND_ROWS, balloon->box.height);
    for (int y = band * SOLVER_BAND_ROWS; y < bottom; y++) {
        struct balloon_rows rows = {.stencils = stencil_row(poisson_stencils(&balloon->poisson), y),
                                    .ball = forms[0],
                                    .slab = forms[1],
                                    .peak = forms[2],
                                    .body_weight = balloon->gives_body};
        for (int i = 0; i < 3; i++) {
            rows.body[i] = plane_row(&balloon->body, y + i - 1);
            if (balloon->gives_parts)
                rows.parts[i] = plane_row(&balloon->poisson.solution, y + i - 1);
        }
        fill_forms(balloon, y, forms);
        balloon->kernels->slopes(&rows, balloon->box.width, plane_row(slope_plane(balloon, 0), y),
                                 plane_row(slope_plane(balloon, 1), y));
    }
}

/* The factors are the integrals of the kernel's profiles, as fractions of a hemisphere's height. */
static double greatest_height(const struct balloon *balloon)
{
    const struct shapes *shapes = &balloon->shapes;
    double greatest = 0;
    for (int i = 0; i < shapes->row_starts[balloon->box.height]; i++)
        if (shapes->runs[i].shape == i) {
            const struct form form = form_of(balloon, &shapes->runs[i]);
            const float factor = (0.37f + 0.35f * form.ball) * (1 - 0.78f * form.slab);
            greatest = max_double(greatest, (double)(factor * sqrtf(form.peak)));
        }
    return greatest;
}

double balloon_update(struct balloon *balloon, const struct height_map *map)
{
    /* Solving within the art's own bounds gives it the same pixels wherever it stands. */
    balloon->box = balloon->is_closed ? height_map_bounds(map) : view_bounds(map->rows);
    if (rect_empty(balloon->box))
        return 0;
    const wick_size size = {balloon->box.width, balloon->box.height};
    balloon->art = wick_view_crop(map->rows, balloon->box);
    poisson_resize(&balloon->poisson, size);
    plane_resize(&balloon->body, size);
    solve(balloon, false);
    shapes_find(&balloon->shapes, &balloon->poisson);
    plane_swap(&balloon->body, &balloon->poisson.solution);
    if (balloon->gives_parts)
        solve(balloon, true);
    run_bands(balloon, fill_slopes);
    return greatest_height(balloon);
}

void balloon_span(const struct balloon *balloon, wick_rect span, float *across, float *down)
{
    for (int axis = 0; axis < 2; axis++) {
        const struct plane *slopes = slope_plane(balloon, axis);
        plane_extend_row(slopes, plane_row(slopes, span.y - balloon->box.y),
                         span.x - balloon->box.x, round_up(span.width, MAX_LANES),
                         axis ? down : across);
    }
}

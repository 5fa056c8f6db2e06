/* Runs that touch are merged by union-find, in which the earlier run always becomes the root. */
#include "maps/solver/shapes.h"

#include "base/memory.h"

bool shapes_init(struct shapes *shapes, wick_context *context, wick_size size)
{
    const size_t most = (size_t)((size.width + 1) / 2) * (size_t)size.height;
    shapes->runs = memory_get(context, most, sizeof *shapes->runs);
    shapes->row_starts = memory_get(context, (size_t)size.height + 1, sizeof *shapes->row_starts);
    return shapes->runs && shapes->row_starts;
}

void shapes_release(struct shapes *shapes, wick_context *context)
{
    memory_free(context, shapes->runs);
    memory_free(context, shapes->row_starts);
}

static int root_of(struct run *runs, int index)
{
    while (runs[index].shape != index)
        index = runs[index].shape = runs[runs[index].shape].shape;
    return index;
}

static void join(struct run *runs, int a, int b)
{
    a = root_of(runs, a);
    b = root_of(runs, b);
    runs[max_int(a, b)].shape = min_int(a, b);
}

static void join_rows(const struct shapes *shapes, int upper_y, int lower_y)
{
    struct run *runs = shapes->runs;
    int upper = shapes->row_starts[upper_y], lower = shapes->row_starts[lower_y];
    while (upper < shapes->row_starts[upper_y + 1] && lower < shapes->row_starts[lower_y + 1]) {
        if (runs[upper].left < runs[lower].right && runs[lower].left < runs[upper].right)
            join(runs, upper, lower);
        if (runs[upper].right < runs[lower].right)
            upper++;
        else
            lower++;
    }
}

static void add_row(struct shapes *shapes, const struct poisson *poisson, int y)
{
    const struct poisson_kernels *kernels = poisson->grid.kernels;
    const int32_t *stencils = stencil_row(poisson_stencils(poisson), y);
    const int width = poisson->solution.width, first = shapes->row_starts[y];
    int count = first;
    for (int x = 0; (x = kernels->find_pixel(stencils, x, width, true)) < width; count++) {
        const uint16_t left = (uint16_t)x;
        const uint16_t right = (uint16_t)(x = kernels->find_pixel(stencils, x, width, false));
        shapes->runs[count] =
            (struct run){left,
                         right,
                         count,
                         right - left,
                         left,
                         right,
                         (uint16_t)y,
                         (uint16_t)(y + 1),
                         kernels->range(plane_row(&poisson->solution, y) + left, right - left)};
    }
    shapes->row_starts[y + 1] = count;
    if (poisson->solution.edge_x == EDGE_WRAP && stencils[0] && stencils[width - 1])
        join(shapes->runs, first, count - 1);
}

static void add_to_shape(struct run *shape, const struct run *run)
{
    shape->area += run->area;
    shape->box_left = (uint16_t)min_int(shape->box_left, run->left);
    shape->box_right = (uint16_t)max_int(shape->box_right, run->right);
    shape->box_bottom = run->box_bottom;
    shape->range.low = run->range.low < shape->range.low ? run->range.low : shape->range.low;
    shape->range.high = run->range.high > shape->range.high ? run->range.high : shape->range.high;
}

struct value_range shapes_find(struct shapes *shapes, const struct poisson *poisson)
{
    const int height = poisson->solution.height;
    shapes->row_starts[0] = 0;
    for (int y = 0; y < height; y++) {
        add_row(shapes, poisson, y);
        if (y > 0)
            join_rows(shapes, y - 1, y);
    }
    if (poisson->solution.edge_y == EDGE_WRAP)
        join_rows(shapes, height - 1, 0);

    struct value_range widest = {0};
    for (int i = 0; i < shapes->row_starts[height]; i++) {
        struct run *run = &shapes->runs[i];
        run->shape = shapes->runs[run->shape].shape;
        struct run *shape = &shapes->runs[run->shape];
        if (shape != run)
            add_to_shape(shape, run);
        if (shape->range.high - shape->range.low > widest.high - widest.low)
            widest = shape->range;
    }
    return widest;
}

#include "light/shadow/marks.h"

#include "light/parallel.h"

#include <math.h>

enum {
    ROWS_AT_ONCE = 64,
    /* The rays beside a pixel, and those just outside a fan, are within this many columns. */
    RAY_MARGIN = 6
};

size_t fan_marks_bytes(wick_size size)
{
    return (size_t)divide_up(size.width, CELL_WIDTH) * (size_t)divide_up(size.height, CELL_WIDTH) *
           CELL_WIDTH;
}

static void include_drifts(struct fan_marks *marks, const struct fan *fan)
{
    for (int corner = 0; corner < 4; corner++) {
        const int column = fan->area.x + corner % 2 * fan->area.width;
        const int row = fan->area.y + corner / 2 * fan->area.height;
        const double drift =
            clamp_double((fan->light.x - column) / fan_distance_to(fan, row), -1, 1);
        /* With fmin and fmax here, GCC 12 for ARM crashes in its vectoriser. */
        marks->least_drift = drift < marks->least_drift ? drift : marks->least_drift;
        marks->most_drift = max_double(marks->most_drift, drift);
    }
}

void fan_marks_include(struct fan_marks *marks, const struct fan *fan)
{
    struct fan *hull = &marks->hull;
    if (fan->bundles == 0)
        return;
    if (!marks->used) {
        *hull = *fan;
        marks->used = true;
        marks->stride = divide_up(fan->terrain.columns, CELL_WIDTH);
        marks->last_start_row = fan->first_row;
    }
    hull->left = min_int(hull->left, fan->left);
    hull->right = max_int(hull->right, fan->right);
    hull->light.y = fmin(hull->light.y, fan->light.y);
    hull->light.z = fmin(hull->light.z, fan->light.z);
    marks->last_start_row = max_int(marks->last_start_row, fan->first_row + 1);
    include_drifts(marks, fan);
}

struct cell_range fan_marks_range(const struct fan_marks *marks, int row)
{
    const struct fan *hull = &marks->hull;
    const wick_rect area = hull->area;
    const int rows = area.y + area.height - row;
    const int left = max_int(hull->left - row, area.x + (int)(marks->least_drift * rows));
    const int right =
        min_int(hull->right + row, area.x + area.width + (int)(marks->most_drift * rows));
    return (struct cell_range){
        max_int(left - RAY_MARGIN, 0) / CELL_WIDTH,
        divide_up(clamp_int(right + RAY_MARGIN, 0, hull->terrain.columns), CELL_WIDTH)};
}

struct marking {
    const struct fan_marks *marks;
    const struct blockers_kernels *kernels;
    int first_row, end_row;
};

static void mark_rows(void *data, int index, int slot)
{
    const struct marking *marking = data;
    const struct fan *hull = &marking->marks->hull;
    const int first = marking->first_row + index * ROWS_AT_ONCE;
    (void)slot;
    for (int row = first; row < min_int(first + ROWS_AT_ONCE, marking->end_row); row++) {
        const struct cell_range cells = fan_marks_range(marking->marks, row);
        const double nearness = 1 / fan_distance_to(hull, row);
        if (cells.first < cells.end)
            marking->kernels->mark(
                hull->terrain.levels + (ptrdiff_t)row * hull->terrain.stride +
                    (ptrdiff_t)cells.first * CELL_WIDTH,
                hull->terrain.stride,
                (struct least_fall){(float)(hull->light.z * nearness), (float)nearness},
                cells.end - cells.first, fan_marks_row(marking->marks, row) + cells.first);
    }
}

void fan_marks_find(const struct fan_marks *marks, wick_context *context)
{
    const wick_rect area = marks->hull.area;
    struct marking marking = {marks, KERNELS(context, blockers), marks->last_start_row + 1,
                              area.y + area.height - 1};
    const int rows = marking.end_row - marking.first_row;
    if (marks->used && rows > 0)
        parallel_for_area(context, (wick_rect){0, 0, area.width, rows},
                          divide_up(rows, ROWS_AT_ONCE), mark_rows, &marking);
}

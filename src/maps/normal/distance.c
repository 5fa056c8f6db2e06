#include "maps/normal/distance.h"

#include "base/pool.h"
#include "kernel/maps/distance_transform.h"

#include <math.h>

struct distance_scratch {
    float *line;
    uint32_t *words;
    float farthest;
};

struct distance_work {
    const struct distance_field *field;
    const struct height_map *map;
};

static void measure_columns(void *data, int index, int slot)
{
    const struct distance_work *work = data;
    const struct height_map *map = work->map;
    const struct plane *plane = &work->field->plane;
    const struct distance_kernels *kernels = KERNELS(map->context, distance);
    const int x = index * SPAN, count = min_int(SPAN, plane->width - x);
    /* Going round a second time carries the distances across the seam. */
    const int end = map->wrap_y ? 2 * plane->height : plane->height;
    _Alignas(64) float alpha[SPAN];
    (void)slot;
    for (int y = 0; y < end; y++) {
        float *const row = plane_row(plane, y) + x;
        if (y < plane->height)
            kernels->seed(height_map_coverage(map, x, y, count, alpha), count, row);
        if (y > 0 || !map->wrap_y)
            kernels->propagate(plane_row(plane, y - 1) + x, count, row);
    }
    for (int y = end - 1; y >= 0; y--)
        kernels->propagate(plane_row(plane, y + 1) + x, count, plane_row(plane, y) + x);
}

/* The nearest outside pixel is at most one past the border, or halfway round a row that wraps. */
static int line_margin(const struct plane *plane)
{
    return plane->edge_x == EDGE_WRAP ? plane->width / 2 : 1;
}

static int line_length(const struct plane *plane)
{
    return plane->width + 2 * line_margin(plane) + DISTANCE_LINE_SPARE;
}

static void measure_rows(void *data, int band, int slot)
{
    const struct distance_work *work = data;
    const struct plane *plane = &work->field->plane;
    struct distance_scratch *scratch = &work->field->scratch[slot];
    const int length = line_length(plane);
    const int bottom = min_int((band + 1) * DISTANCE_BAND_ROWS, plane->height);
    const struct distance_line line = {
        scratch->line, plane->width, line_margin(plane), {scratch->words, scratch->words + length}};
    float farthest = scratch->farthest;
    for (int y = band * DISTANCE_BAND_ROWS; y < bottom; y++) {
        float *row = plane_row(plane, y);
        plane_extend_row(plane, row, -line.margin, length, scratch->line);
        farthest = fmaxf(farthest, KERNELS(work->map->context, distance)->measure(&line, row));
    }
    scratch->farthest = farthest;
}

bool distance_field_init(struct distance_field *field, const struct height_map *map,
                         struct arena *arena)
{
    field->plane = height_map_plane(map);
    field->slot_count = parallel_slots(map->context, divide_up(map->height, DISTANCE_BAND_ROWS));
    field->scratch = arena_get(arena, (size_t)field->slot_count, sizeof *field->scratch);
    const size_t line = (size_t)line_length(&field->plane);
    for (int slot = 0; field->scratch && slot < field->slot_count; slot++) {
        struct distance_scratch *scratch = &field->scratch[slot];
        scratch->line = arena_get(arena, line, sizeof(float));
        scratch->words = arena_get(arena, 2 * line, sizeof(uint32_t));
        if (!scratch->line || !scratch->words)
            return false;
    }
    return field->scratch && plane_allocate(map->context, &field->plane);
}

float distance_field_update(struct distance_field *field, const struct height_map *map)
{
    struct distance_work work = {field, map};
    float farthest = 0;
    parallel_for(map->context, divide_up(map->rows.width, SPAN), measure_columns, &work);
    parallel_for(map->context, divide_up(map->height, DISTANCE_BAND_ROWS), measure_rows, &work);
    for (int slot = 0; slot < field->slot_count; slot++) {
        farthest = fmaxf(farthest, field->scratch[slot].farthest);
        field->scratch[slot].farthest = 0;
    }
    return farthest;
}

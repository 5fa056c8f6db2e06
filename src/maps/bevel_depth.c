#include "maps/bevel_depth.h"

#include "base/pool.h"
#include "base/rect.h"
#include "kernel/maps/distance_transform.h"

#include <math.h>
#include <string.h>

struct depth_scratch {
    float *line;
    uint32_t *words;
    float deepest;
};

struct depth_work {
    struct depth_plane *plane;
    const struct height_map *map;
};

static float *row_at(const struct depth_work *work, int y)
{
    return work->plane->depths + depth_row_index(work->map, y) * work->plane->pitch;
}

static void measure_columns(void *data, int index, int slot)
{
    const struct depth_work *work = data;
    const struct height_map *map = work->map;
    const struct depth_kernels *kernels = KERNELS(map->context, depth);
    const int x = index * SPAN, count = min_int(SPAN, map->rows.width - x);
    /* A second lap carries distances over the seam. */
    const int end = map->wrap_y ? 2 * map->height : map->height;
    _Alignas(64) float alpha[SPAN];
    (void)slot;
    for (int y = 0; y < end; y++) {
        if (y < map->height)
            kernels->seed(height_map_coverage(map, x, y, count, alpha), count, row_at(work, y) + x);
        if (y > 0 || !map->wrap_y)
            kernels->descend(row_at(work, y - 1) + x, count, row_at(work, y) + x);
    }
    for (int y = end - 1; y >= 0; y--)
        kernels->descend(row_at(work, y + 1) + x, count, row_at(work, y) + x);
}

/* No pixel finds its nearest beyond the border, or more than halfway round a row that wraps. */
static int line_margin(const struct height_map *map)
{
    return map->wrap_x ? map->rows.width / 2 : 1;
}

static int line_length(const struct height_map *map)
{
    return map->rows.width + 2 * line_margin(map) + DEPTH_LINE_SPARE;
}

static void measure_rows(void *data, int band, int slot)
{
    const struct depth_work *work = data;
    const struct height_map *map = work->map;
    struct depth_scratch *scratch = &work->plane->scratch[slot];
    const int length = line_length(map);
    const int bottom = min_int((band + 1) * DEPTH_BAND_ROWS, map->height);
    const struct depth_line line = {scratch->line,
                                    map->rows.width,
                                    line_margin(map),
                                    {scratch->words, scratch->words + length}};
    float deepest = scratch->deepest;
    for (int y = band * DEPTH_BAND_ROWS; y < bottom; y++) {
        float *row = row_at(work, y);
        height_map_extend(map, row, -line.margin, length, scratch->line);
        deepest = fmaxf(deepest, KERNELS(map->context, depth)->measure(&line, row));
    }
    scratch->deepest = deepest;
}

void *depth_plane_memory(const struct height_map *map)
{
    const size_t row_bytes = (size_t)plane_pitch(map->rows.width) * sizeof(float);
    char *plane = memory_get(map->context, (size_t)map->height + 1, row_bytes);
    if (plane)
        memset(plane + (size_t)map->height * row_bytes, 0, row_bytes);
    return plane;
}

bool depth_plane_init(struct depth_plane *plane, const struct height_map *map, struct arena *arena)
{
    const size_t line = (size_t)line_length(map);
    plane->pitch = plane_pitch(map->rows.width);
    plane->slot_count = parallel_slots(map->context, divide_up(map->height, DEPTH_BAND_ROWS));
    plane->depths = depth_plane_memory(map);
    plane->scratch = arena_get(arena, (size_t)plane->slot_count, sizeof *plane->scratch);
    if (!plane->depths || !plane->scratch)
        return false;
    for (int slot = 0; slot < plane->slot_count; slot++) {
        struct depth_scratch *scratch = &plane->scratch[slot];
        scratch->line = arena_get(arena, line, sizeof(float));
        scratch->words = arena_get(arena, 2 * line, sizeof(uint32_t));
        if (!scratch->line || !scratch->words)
            return false;
    }
    return true;
}

float depth_plane_update(struct depth_plane *plane, const struct height_map *map)
{
    struct depth_work work = {plane, map};
    float deepest = 0;
    parallel_for(map->context, divide_up(map->rows.width, SPAN), measure_columns, &work);
    parallel_for(map->context, divide_up(map->height, DEPTH_BAND_ROWS), measure_rows, &work);
    for (int slot = 0; slot < plane->slot_count; slot++) {
        deepest = fmaxf(deepest, plane->scratch[slot].deepest);
        plane->scratch[slot].deepest = 0;
    }
    return deepest;
}

/* First down each column, then along each row as the lower envelope of parabolas. */
#include "maps/bevel_depth.h"

#include "base/pool.h"
#include "base/rect.h"
#include "kernel/bevel.h"

#include <math.h>
#include <string.h>

/* The parabola (x - column)^2 + depth^2, less the x^2 that all of them share. */
struct parabola {
    int64_t column, at_zero;
};

struct depth_scratch {
    float *line, *squares;
    struct parabola *envelope;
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
    const struct bevel_kernels *kernels = KERNELS(map->context, bevel);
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

static int64_t height_at(struct parabola parabola, int64_t x)
{
    return parabola.at_zero - 2 * parabola.column * x;
}

/* Whether `b` is nowhere lower than both of its neighbours. */
static bool is_hidden(struct parabola a, struct parabola b, struct parabola c)
{
    return (c.at_zero - b.at_zero) * (b.column - a.column) <=
           (b.at_zero - a.at_zero) * (c.column - b.column);
}

/* From the depths in the columns `first` to `last`, beyond which nothing is nearer. */
static void measure_run(const struct depth_scratch *scratch, int first, int last)
{
    struct parabola *const envelope = scratch->envelope;
    int count = 0;
    for (int64_t x = first; x <= last; x++) {
        const int64_t depth = (int64_t)scratch->line[x];
        const struct parabola next = {x, depth * depth + x * x};
        while (count > 1 && is_hidden(envelope[count - 2], envelope[count - 1], next))
            count--;
        envelope[count++] = next;
    }
    const struct parabola *lowest = envelope, *const final = envelope + count - 1;
    for (int64_t x = first; x <= last; x++) {
        while (lowest < final && height_at(lowest[1], x) <= height_at(lowest[0], x))
            lowest++;
        scratch->squares[x] = (float)(height_at(*lowest, x) + x * x);
    }
}

/* No pixel finds its nearest beyond one that is outside, so each run between two stands alone. */
static void measure_line(const struct depth_scratch *scratch, int last)
{
    const float *line = scratch->line;
    memset(scratch->squares, 0, ((size_t)last + 1) * sizeof(float));
    for (int first = 0, end = 1; first < last; first = end++) {
        if (line[first] == 0 && line[end] == 0)
            continue;
        while (end < last && line[end] != 0)
            end++;
        measure_run(scratch, first, end);
    }
}

/* Nor beyond the shallowest column, which makes that the place to cut a row that wraps. */
static int shallowest_column(const float *row, int width)
{
    int shallowest = 0;
    for (int x = 1; x < width && row[shallowest] > 0; x++)
        if (row[x] < row[shallowest])
            shallowest = x;
    return shallowest;
}

static void measure_rows(void *data, int band, int slot)
{
    const struct depth_work *work = data;
    const struct height_map *map = work->map;
    struct depth_scratch *scratch = &work->plane->scratch[slot];
    const int width = map->rows.width, last = map->wrap_x ? width : width + 1;
    for (int y = band * DEPTH_BAND_ROWS; y < min_int((band + 1) * DEPTH_BAND_ROWS, map->height);
         y++) {
        float *row = row_at(work, y);
        const int start = map->wrap_x ? shallowest_column(row, width) : -1;
        height_map_extend(map, row, start, last + 1, scratch->line);
        measure_line(scratch, last);
        height_map_extend(map, scratch->squares + !map->wrap_x, map->wrap_x ? -start : 0, width,
                          row);
        scratch->deepest = fmaxf(scratch->deepest, KERNELS(map->context, bevel)->root(width, row));
    }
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
    const size_t line = (size_t)map->rows.width + 2;
    plane->pitch = plane_pitch(map->rows.width);
    plane->slot_count = parallel_slots(map->context, divide_up(map->height, DEPTH_BAND_ROWS));
    plane->depths = depth_plane_memory(map);
    plane->scratch = arena_get(arena, (size_t)plane->slot_count, sizeof *plane->scratch);
    if (!plane->depths || !plane->scratch)
        return false;
    for (int slot = 0; slot < plane->slot_count; slot++) {
        struct depth_scratch *scratch = &plane->scratch[slot];
        scratch->line = arena_get(arena, line, sizeof(float));
        scratch->squares = arena_get(arena, line, sizeof(float));
        scratch->envelope = arena_get(arena, line, sizeof(struct parabola));
        if (!scratch->line || !scratch->squares || !scratch->envelope)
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

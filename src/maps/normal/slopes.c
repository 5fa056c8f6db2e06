#include "maps/normal/slopes.h"

#include "kernel/maps/poisson.h"
#include "kernel/pixels/pixel.h"

#include <math.h>

const float *height_map_coverage(const struct height_map *map, int x, int y, int count,
                                 float *alpha)
{
    if (!height_map_has_coverage(map))
        return NULL;
    KERNELS(map->context, pixel)
        ->load(map->rows.format, view_at(map->rows, x, y - map->top), count,
               (float *const[]){NULL, NULL, NULL, alpha});
    return alpha;
}

static bool is_covered(const struct height_map *map, wick_rect rect)
{
    _Alignas(64) float alpha[SPAN] = {0};
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = 0; x < rect.width; x += SPAN) {
            const int count = min_int(rect.width - x, SPAN);
            height_map_coverage(map, rect.x + x, y, count, alpha);
            for (int at = 0; at < count; at++)
                if (alpha[at] < 0.5f)
                    return false;
        }
    return true;
}

bool height_map_fills_border(const struct height_map *map)
{
    const int width = map->rows.width, height = map->height;
    return !height_map_has_coverage(map) ||
           (is_covered(map, (wick_rect){0, 0, width, 1}) &&
            is_covered(map, (wick_rect){0, height - 1, width, 1}) &&
            is_covered(map, (wick_rect){0, 0, 1, height}) &&
            is_covered(map, (wick_rect){width - 1, 0, 1, height}));
}

wick_rect height_map_bounds(const struct height_map *map)
{
    const struct poisson_kernels *kernels = KERNELS(map->context, poisson);
    _Alignas(64) float alpha[SPAN];
    wick_rect bounds = {0};
    if (!height_map_has_coverage(map))
        return view_bounds(map->rows);
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->rows.width; x += SPAN) {
            int left = 0, right = min_int(map->rows.width - x, SPAN);
            if (kernels->range(height_map_coverage(map, x, y, right, alpha), right).high == 0)
                continue;
            while (alpha[left] == 0)
                left++;
            while (alpha[right - 1] == 0)
                right--;
            bounds = rect_union(bounds, (wick_rect){x + left, y, right - left, 1});
        }
    return bounds;
}

void slope_reader_start(struct slope_reader *reader, const struct height_map *map, wick_rect strip)
{
    reader->map = map;
    reader->kernels = KERNELS(map->context, slope);
    reader->strip = strip;
    reader->next_y = strip.y;
    reader->loaded_y = strip.y - 1;
}

static float *heights_of_row(struct slope_reader *reader, int y)
{
    return reader->heights[(unsigned)y % 4] + MAX_LANES;
}

static void mark_absent(float *heights, int count)
{
    for (int x = 0; x < count; x++)
        heights[x] = NAN;
}

static void load_row(struct slope_reader *reader, int y)
{
    const struct height_map *map = reader->map;
    const int width = map->rows.width;
    const int end = reader->strip.x + round_up(reader->strip.width, MAX_LANES) + 1;
    const bool row_exists = map->wrap_y || (y >= 0 && y < map->height);
    float *heights = heights_of_row(reader, y) - 1;
    for (int x = reader->strip.x - 1, run; x < end; x += run, heights += run) {
        if (row_exists && (map->wrap_x || (x >= 0 && x < width))) {
            const int column = wrap_index(x, width), row = wrap_index(y, map->height) - map->top;
            /* Whole vectors where the row has them, since a part of one is slow to load. */
            run = min_int(round_up(end - x, MAX_LANES), width - column);
            reader->kernels->load_heights(map->rows.format, view_at(map->rows, column, row), run,
                                          map->channel, heights);
        } else {
            run = (row_exists && x < 0 ? min_int(end, 0) : end) - x;
            mark_absent(heights, run);
        }
    }
}

void slope_reader_read(struct slope_reader *reader, struct slopes slopes)
{
    const int y = reader->next_y++;
    /* Load a row ahead, since an unaligned read of values that were just stored stalls the CPU. */
    const int last = min_int(y + 2, reader->strip.y + reader->strip.height);
    while (reader->loaded_y <= last)
        load_row(reader, reader->loaded_y++);
    const float *const rows[3] = {heights_of_row(reader, y - 1), heights_of_row(reader, y),
                                  heights_of_row(reader, y + 1)};
    if (reader->map->reads_heights)
        reader->kernels->copy_heights(rows[1], reader->strip.width, slopes);
    else
        reader->kernels->measure(rows, reader->strip.width, reader->map->gradient, slopes);
}

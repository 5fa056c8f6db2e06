/* Slopes taken straight from distances show every stair of the silhouette as a streak, and crease
 * where two edges meet. Both widen with depth, so the tilts are smoothed by a reach that grows with
 * depth too: by averages of three pixels, over steps that halve down to one. Like the distances,
 * these have no preferred place in the picture, so a rolled texture gives the rolled bevel. */
#include "maps/bevel.h"

#include "base/maths.h"
#include "base/pool.h"
#include "base/rect.h"
#include "kernel/maps/bevel.h"
#include "kernel/maps/distance_transform.h"
#include "maps/bevel_depth.h"

#include <math.h>

_Static_assert((int)BEVEL_GAP == (int)BEVEL_ALIKE_STEP, "only likeness crosses gaps");

/* A slot's rows, with room for a row's width on both sides. */
struct bevel_lines {
    float *depths[3];
    int32_t *tilts;
};

struct bevel {
    struct arena arena;
    const struct bevel_kernels *kernels;
    double width;
    struct bevel_profile profile;
    struct depth_plane depth;
    int32_t *tilts, *spare; /* planes like that of the depths */
    struct bevel_lines *lines;
};

static bool make_lines(struct bevel *bevel)
{
    const size_t count = 3 * (size_t)bevel->depth.pitch;
    bevel->lines = arena_get(&bevel->arena, (size_t)bevel->depth.slot_count, sizeof *bevel->lines);
    for (int slot = 0; bevel->lines && slot < bevel->depth.slot_count; slot++) {
        float *depths = arena_get(&bevel->arena, 3 * count, sizeof *depths);
        int32_t *tilts = arena_get(&bevel->arena, count, sizeof *tilts);
        if (!depths || !tilts)
            return false;
        bevel->lines[slot] =
            (struct bevel_lines){{depths, depths + count, depths + 2 * count}, tilts};
    }
    return bevel->lines != NULL;
}

struct bevel *bevel_create(const struct height_map *map, double width, wick_bevel_shape shape)
{
    struct bevel *bevel = memory_get(map->context, 1, sizeof *bevel);
    if (!bevel)
        return NULL;
    *bevel = (struct bevel){{map->context}, KERNELS(map->context, bevel), width, {shape}};
    bevel->tilts = depth_plane_memory(map);
    bevel->spare = depth_plane_memory(map);
    if (bevel->tilts && bevel->spare && depth_plane_init(&bevel->depth, map, &bevel->arena) &&
        make_lines(bevel))
        return bevel;
    bevel_free(bevel);
    return NULL;
}

void bevel_free(struct bevel *bevel)
{
    if (!bevel)
        return;
    wick_context *context = bevel->arena.context;
    memory_free(context, bevel->tilts);
    memory_free(context, bevel->spare);
    memory_free(context, bevel->depth.depths);
    arena_free(&bevel->arena);
    memory_free(context, bevel);
}

/* One sweep over the picture, which fills the spare plane. */
struct sweep {
    struct bevel *bevel;
    const struct height_map *map;
    void (*row)(const struct sweep *sweep, const struct bevel_lines *lines, int y, int32_t *tilts);
    /* For filter_row: */
    void (*filter)(const struct bevel_taps *taps, int count, const struct bevel_profile *profile,
                   int32_t *tilts);
    int step;
};

static ptrdiff_t row_offset(const struct sweep *sweep, int y)
{
    return depth_row_index(sweep->map, y) * sweep->bevel->depth.pitch;
}

static void tilt_row(const struct sweep *sweep, const struct bevel_lines *lines, int y,
                     int32_t *tilts)
{
    const struct bevel *bevel = sweep->bevel;
    const float *rows[3];
    for (int i = 0; i < 3; i++) {
        height_map_extend(sweep->map, bevel->depth.depths + row_offset(sweep, y + i - 1), -1,
                          (int)bevel->depth.pitch + 2, lines->depths[i]);
        rows[i] = lines->depths[i] + 1;
    }
    bevel->kernels->tilt(rows, sweep->map->rows.width, &bevel->profile, tilts);
}

/* Down the picture, and then across it. */
static void filter_row(const struct sweep *sweep, const struct bevel_lines *lines, int y,
                       int32_t *tilts)
{
    const struct bevel *bevel = sweep->bevel;
    const int width = sweep->map->rows.width;
    const int margin = sweep->map->wrap_x ? sweep->step % width : min_int(sweep->step, width);
    int32_t *const halfway = lines->tilts + margin;
    struct bevel_taps taps = {.step = sweep->step};
    for (int i = 0; i < 3; i++) {
        const ptrdiff_t offset = row_offset(sweep, y + (i - 1) * sweep->step);
        taps.depths[i] = bevel->depth.depths + offset;
        taps.tilts[i] = bevel->tilts + offset;
    }
    sweep->filter(&taps, width, &bevel->profile, halfway);

    const int end = round_up(width, MAX_LANES) + margin;
    height_map_extend(sweep->map, taps.depths[1], -margin, margin + end, lines->depths[0]);
    height_map_extend(sweep->map, halfway, -margin, margin, lines->tilts);
    height_map_extend(sweep->map, halfway, width, end - width, halfway + width);
    for (ptrdiff_t i = 0; i < 3; i++) {
        taps.depths[i] = lines->depths[0] + i * margin;
        taps.tilts[i] = lines->tilts + i * margin;
    }
    sweep->filter(&taps, width, &bevel->profile, tilts);
}

static void sweep_band(void *data, int band, int slot)
{
    const struct sweep *sweep = data;
    const int bottom = min_int((band + 1) * DEPTH_BAND_ROWS, sweep->map->height);
    for (int y = band * DEPTH_BAND_ROWS; y < bottom; y++)
        sweep->row(sweep, &sweep->bevel->lines[slot], y,
                   sweep->bevel->spare + row_offset(sweep, y));
}

static void run_sweep(struct sweep sweep)
{
    int32_t *const made = sweep.bevel->spare;
    parallel_for(sweep.map->context, divide_up(sweep.map->height, DEPTH_BAND_ROWS), sweep_band,
                 &sweep);
    sweep.bevel->spare = sweep.bevel->tilts;
    sweep.bevel->tilts = made;
}

static struct bevel_profile fit_profile(double width, wick_bevel_shape shape, float deepest)
{
    /* A little wider than the sprite is deep, which leaves its top some reach to be smooth by. */
    if (width == WICK_AUTO)
        width = fmax(1.15 * (double)deepest, 1);
    const bool round = shape == WICK_BEVEL_ROUND;
    return (struct bevel_profile){.shape = shape,
                                  .width = (float)width,
                                  .outer_share = round ? 1.3f : 0.7f,
                                  .inner_share = round ? 0.7f : 0.5f,
                                  .least_reach = (float)clamp_double(width / 6, 0.5, 2.5)};
}

static int longest_step(struct bevel_profile profile, float deepest)
{
    /* The two shares meet here, and a step counts while it is under twice the reach. */
    const float meeting =
        profile.width * profile.inner_share / (profile.inner_share + profile.outer_share);
    const float longest = 2 * profile.outer_share * fminf(meeting, deepest);
    int step = BEVEL_ALIKE_STEP;
    while ((float)(2 * step) < longest)
        step *= 2;
    return step;
}

bool bevel_update(struct bevel *bevel, const struct height_map *map)
{
    const float deepest = depth_plane_update(&bevel->depth, map);
    if (deepest >= DEPTH_FAR)
        return false;
    bevel->profile = fit_profile(bevel->width, bevel->profile.shape, deepest);
    run_sweep((struct sweep){bevel, map, tilt_row});
    for (int step = longest_step(bevel->profile, deepest); step > 0; step /= 2)
        run_sweep((struct sweep){bevel, map, filter_row, bevel->kernels->smooth, step});
    /* The soft edge that lies outside the silhouette shows too, and must not be a flat halo. */
    for (int step = 1; height_map_has_coverage(map) && step <= 2; step++)
        run_sweep((struct sweep){bevel, map, filter_row, bevel->kernels->spread, step});
    return true;
}

void bevel_span(const struct bevel *bevel, wick_rect span, float *across, float *down)
{
    bevel->kernels->slopes(bevel->tilts + span.y * bevel->depth.pitch + span.x, span.width,
                           bevel->profile.shape, across, down);
}

/* Slopes taken straight from the distance transform show each stair step of the silhouette as a
 * streak, and a crease where two edges meet. Both grow wider away from the silhouette, so the tilts
 * are smoothed by a radius that grows too. This is an a trous filter: passes that average three
 * pixels, at a step that halves down to one. It treats every position alike, so shifting a tiling
 * texture shifts its bevel exactly. */
#include "maps/normal/bevel.h"

#include "base/maths.h"
#include "base/pool.h"
#include "kernel/maps/bevel.h"
#include "kernel/maps/distance_transform.h"
#include "maps/normal/distance.h"

#include <math.h>

_Static_assert((int)BEVEL_GAP == (int)BEVEL_SIMILARITY_STEP, "only similar tilts cross a gap");

/* A slot's rows, with room for a row's width on both sides. */
struct bevel_lines {
    float *distances[3];
    int32_t *tilts;
};

struct bevel {
    struct arena arena;
    const struct bevel_kernels *kernels;
    double width;
    struct bevel_profile profile;
    struct distance_field distance;
    struct plane tilts, spare; /* each value is a packed tilt, and not a float */
    struct bevel_lines *lines;
};

static int32_t *tilt_row_of(const struct plane *plane, int y)
{
    return (int32_t *)plane_row(plane, y);
}

static bool make_lines(struct bevel *bevel)
{
    const size_t count = 3 * (size_t)bevel->tilts.pitch;
    const int slots = bevel->distance.slot_count;
    bevel->lines = arena_get(&bevel->arena, (size_t)slots, sizeof *bevel->lines);
    for (int slot = 0; bevel->lines && slot < slots; slot++) {
        float *distances = arena_get(&bevel->arena, 3 * count, sizeof *distances);
        int32_t *tilts = arena_get(&bevel->arena, count, sizeof *tilts);
        if (!distances || !tilts)
            return false;
        bevel->lines[slot] =
            (struct bevel_lines){{distances, distances + count, distances + 2 * count}, tilts};
    }
    return bevel->lines != NULL;
}

struct bevel *bevel_create(const struct height_map *map, double width, wick_bevel_shape shape)
{
    wick_context *context = map->context;
    struct bevel *bevel = memory_get(context, 1, sizeof *bevel);
    if (!bevel)
        return NULL;
    *bevel = (struct bevel){{context}, KERNELS(context, bevel), width, {shape}};
    bevel->tilts = bevel->spare = height_map_plane(map);
    if (plane_allocate(context, &bevel->tilts) && plane_allocate(context, &bevel->spare) &&
        distance_field_init(&bevel->distance, map, &bevel->arena) && make_lines(bevel))
        return bevel;
    bevel_free(bevel);
    return NULL;
}

void bevel_free(struct bevel *bevel)
{
    if (!bevel)
        return;
    wick_context *context = bevel->arena.context;
    plane_free(context, &bevel->tilts);
    plane_free(context, &bevel->spare);
    plane_free(context, &bevel->distance.plane);
    arena_free(&bevel->arena);
    memory_free(context, bevel);
}

/* One pass over the picture, which fills the spare plane. */
struct pass {
    struct bevel *bevel;
    void (*row)(const struct pass *pass, const struct bevel_lines *lines, int y, int32_t *tilts);
    /* For filter_row: */
    void (*filter)(const struct bevel_taps *taps, int count, const struct bevel_profile *profile,
                   int32_t *tilts);
    int step;
};

static void tilt_row(const struct pass *pass, const struct bevel_lines *lines, int y,
                     int32_t *tilts)
{
    const struct plane *distances = &pass->bevel->distance.plane;
    const float *rows[3];
    for (int i = 0; i < 3; i++) {
        plane_extend_row(distances, plane_row(distances, y + i - 1), -1, (int)distances->pitch,
                         lines->distances[i]);
        rows[i] = lines->distances[i] + 1;
    }
    pass->bevel->kernels->tilt(rows, distances->width, &pass->bevel->profile, tilts);
}

/* Filters down the picture, and then across it. */
static void filter_row(const struct pass *pass, const struct bevel_lines *lines, int y,
                       int32_t *tilts)
{
    const struct bevel *bevel = pass->bevel;
    const struct plane *plane = &bevel->distance.plane;
    const int width = plane->width;
    const int margin = plane->edge_x == EDGE_WRAP ? pass->step % width : min_int(pass->step, width);
    int32_t *const halfway = lines->tilts + margin;
    struct bevel_taps taps = {.step = pass->step};
    for (int i = 0; i < 3; i++) {
        taps.distances[i] = plane_row(plane, y + (i - 1) * pass->step);
        taps.tilts[i] = tilt_row_of(&bevel->tilts, y + (i - 1) * pass->step);
    }
    pass->filter(&taps, width, &bevel->profile, halfway);

    const int end = round_up(width, MAX_LANES) + margin;
    plane_extend_row(plane, taps.distances[1], -margin, margin + end, lines->distances[0]);
    plane_extend_row(plane, halfway, -margin, margin, lines->tilts);
    plane_extend_row(plane, halfway, width, end - width, halfway + width);
    for (ptrdiff_t i = 0; i < 3; i++) {
        taps.distances[i] = lines->distances[0] + i * margin;
        taps.tilts[i] = lines->tilts + i * margin;
    }
    pass->filter(&taps, width, &bevel->profile, tilts);
}

static void run_band(void *data, int band, int slot)
{
    const struct pass *pass = data;
    const struct plane *spare = &pass->bevel->spare;
    const int bottom = min_int((band + 1) * DISTANCE_BAND_ROWS, spare->height);
    for (int y = band * DISTANCE_BAND_ROWS; y < bottom; y++)
        pass->row(pass, &pass->bevel->lines[slot], y, tilt_row_of(spare, y));
}

static void run_pass(struct pass pass)
{
    const struct plane made = pass.bevel->spare;
    parallel_for(pass.bevel->arena.context, divide_up(made.height, DISTANCE_BAND_ROWS), run_band,
                 &pass);
    pass.bevel->spare = pass.bevel->tilts;
    pass.bevel->tilts = made;
}

static struct bevel_profile fit_profile(double width, wick_bevel_shape shape, float farthest)
{
    /* A little past the sprite's middle, so that the smoothing radius is not zero at its top. */
    if (width == WICK_AUTO)
        width = fmax(1.15 * (double)farthest, 1);
    const bool round = shape == WICK_BEVEL_ROUND;
    return (struct bevel_profile){.shape = shape,
                                  .width = (float)width,
                                  .outer_fraction = round ? 1.3f : 0.7f,
                                  .inner_fraction = round ? 0.7f : 0.5f,
                                  .least_radius = (float)clamp_double(width / 6, 0.5, 2.5)};
}

static int longest_step(struct bevel_profile profile, float farthest)
{
    /* The radius is greatest at this distance, and a step counts while under twice the radius. */
    const float peak =
        profile.width * profile.inner_fraction / (profile.inner_fraction + profile.outer_fraction);
    const float longest = 2 * profile.outer_fraction * fminf(peak, farthest);
    int step = BEVEL_SIMILARITY_STEP;
    while ((float)(2 * step) < longest)
        step *= 2;
    return step;
}

double bevel_update(struct bevel *bevel, const struct height_map *map)
{
    const float farthest = distance_field_update(&bevel->distance, map);
    if (farthest >= DISTANCE_FAR)
        return 0;
    bevel->profile = fit_profile(bevel->width, bevel->profile.shape, farthest);
    run_pass((struct pass){bevel, tilt_row});
    for (int step = longest_step(bevel->profile, farthest); step > 0; step /= 2)
        run_pass((struct pass){bevel, filter_row, bevel->kernels->smooth, step});
    /* Faint pixels outside the silhouette are visible too, and must not make a flat halo. */
    for (int step = 1; height_map_has_coverage(map) && step <= 2; step++)
        run_pass((struct pass){bevel, filter_row, bevel->kernels->spread, step});
    return (double)bevel->profile.width;
}

void bevel_span(const struct bevel *bevel, wick_rect span, float *across, float *down)
{
    bevel->kernels->slopes(tilt_row_of(&bevel->tilts, span.y) + span.x, span.width,
                           bevel->profile.shape, across, down);
}

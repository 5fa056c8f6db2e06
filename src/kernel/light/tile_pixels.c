#include "kernel/light/tile_pixels.h"

#include "base/rect.h"

#include <math.h>

/* The fall in light over one tile, as a fraction of it, at which it counts as half directional. */
#define HALF_DIRECTED 0.015f
/* What one wall takes from the light at its foot, at full occlusion. */
#define WALL_SHADE 0.7f

/* The slope is Sobel's. A tile that is not linked counts as equal to the middle one. */
INLINE struct tile_sample sample_tile(const struct tile_picture *picture, ptrdiff_t at)
{
    static const float kawase[9] = {1, 2, 1, 2, 20, 2, 1, 2, 1};
    static const quad sobel[9] = {{-1, -1}, {0, -2}, {1, -1}, {-2, 0}, {0, 0},
                                  {2, 0},   {-1, 1}, {0, 2},  {1, 1}};
    const unsigned linked = picture->neighbours[at].linked;
    const quad own = picture->levels[at];
    quad blur = {0}, slope = {0};
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        const ptrdiff_t offset = (i / 3 - 1) * picture->stride + i % 3 - 1;
        const quad rise = picture->levels[at + (linked >> i & 1 ? offset : 0)] - own;
        blur += rise * (kawase[i] / 32);
        slope += sobel[i] * (quad_sum(rise) / 8);
    }
    const float length = sqrtf(slope[0] * slope[0] + slope[1] * slope[1]);
    const float scale =
        picture->relief > 0 ? 1 / (length + HALF_DIRECTED * quad_sum(own) + 1e-9f) : 0;
    return (struct tile_sample){picture->smooth ? own + blur : own,
                                slope * scale + (quad){0, 0, 1, 0}};
}

static wick_rect sample(const struct tile_picture *picture, wick_rect area)
{
    wick_rect changed = {0};
    for (int y = area.y; y < area.y + area.height; y++) {
        int left = picture->columns, right = 0;
        for (int x = area.x; x < area.x + area.width; x++) {
            const ptrdiff_t at = y * picture->stride + x;
            const struct tile_sample old = picture->samples[at], now = sample_tile(picture, at);
            if (!quad_any((old.level != now.level) | (old.toward != now.toward)))
                continue;
            picture->samples[at] = now;
            left = min_int(left, x);
            right = x + 1;
        }
        changed = rect_union(changed, rect_between(left, y, right, y + 1));
    }
    return changed;
}

/* The weights of the tile before, the tile itself and the one after, at `place` (0..1) in it. */
struct spline {
    vfloat before, own, after;
};

INLINE struct spline spline_at(vfloat place)
{
    const vfloat before = 0.5f * (1 - place) * (1 - place), after = 0.5f * place * place;
    return (struct spline){before, 1 - before - after, after};
}

/* How much of a wall's shade is left at `distance` (0..1) from it. */
INLINE vfloat shade_at(vfloat distance)
{
    return (1 - distance) * (1 - distance) * (1 - distance);
}

/* What holds for a whole row of pixels. */
struct pixel_row {
    float weights[3];           /* of the rows of tiles around it */
    float shade_up, shade_down; /* from a wall there */
    float wall_shade, per_pixel;
};

INLINE struct pixel_row pixel_row_at(const struct tile_picture *picture, int within)
{
    const float per_pixel = 1 / (float)picture->size;
    const vfloat place = vec_splat(((float)within + 0.5f) * per_pixel);
    const struct spline spline = spline_at(place);
    const float wall_shade = WALL_SHADE * picture->occlusion;
    return (struct pixel_row){{spline.before[0], spline.own[0], spline.after[0]},
                              wall_shade * shade_at(place)[0],
                              wall_shade * shade_at(1 - place)[0],
                              wall_shade,
                              per_pixel};
}

enum {
    TOWARD_X = 4,
    TOWARD_Y,
    WEIGHT,
    UNSHADED,
    SUM_PLANES
};

/* A tile's last vector may run past its end, where the next tile overwrites it. */
typedef float sum_planes[SUM_PLANES][SPAN + MAX_LANES];

/* The pixels of a span that lie in one tile. */
struct stretch {
    ptrdiff_t tile;
    int start, end; /* in the span */
    int skipped;    /* the tile's pixels to the left of `start` */
};

INLINE vfloat place_in_tile(struct stretch stretch, const struct pixel_row *row, int x)
{
    const vint within = vec_lane_numbers() + (x - stretch.start + stretch.skipped);
    return (vec_to_float(within) + 0.5f) * row->per_pixel;
}

INLINE float sample_value(const struct tile_sample *sample, int plane)
{
    return plane < 4 ? sample->level[plane] : sample->toward[plane - 4];
}

/* The three tiles of one column, blended for this row of pixels. */
INLINE struct tile_sample blend_column(const struct tile_picture *picture, ptrdiff_t tile,
                                       const struct pixel_row *row, int column)
{
    const unsigned linked = picture->neighbours[tile].linked;
    struct tile_sample sum = {{0}, {0}};
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        /* The border's first sample is zero. */
        const ptrdiff_t at = linked >> (3 * i + column) & 1
                                 ? tile + (i - 1) * picture->stride + column - 1
                                 : -picture->stride;
        const struct tile_sample part = {picture->samples[at].level * row->weights[i],
                                         picture->samples[at].toward * row->weights[i]};
        sum = i ? (struct tile_sample){sum.level + part.level, sum.toward + part.toward} : part;
    }
    return sum;
}

INLINE void sum_smooth(const struct tile_picture *picture, struct stretch stretch,
                       const struct pixel_row *row, bool shaded, sum_planes sums)
{
    const struct tile_sample before = blend_column(picture, stretch.tile, row, 0);
    const struct tile_sample own = blend_column(picture, stretch.tile, row, 1);
    const struct tile_sample after = blend_column(picture, stretch.tile, row, 2);
    for (int x = stretch.start; x < stretch.end; x += LANES) {
        const struct spline spline = spline_at(place_in_tile(stretch, row, x));
#pragma GCC unroll 7
        for (int plane = 0; plane <= WEIGHT; plane++)
            if (shaded || (plane != TOWARD_X && plane != TOWARD_Y))
                vec_store(sums[plane] + x, spline.before * sample_value(&before, plane) +
                                               spline.own * sample_value(&own, plane) +
                                               spline.after * sample_value(&after, plane));
    }
}

INLINE void sum_blocky(const struct tile_picture *picture, struct stretch stretch, sum_planes sums)
{
    const struct tile_sample own = picture->samples[stretch.tile];
    for (int x = stretch.start; x < stretch.end; x += LANES)
#pragma GCC unroll 7
        for (int plane = 0; plane <= WEIGHT; plane++)
            vec_store(sums[plane] + x, vec_splat(sample_value(&own, plane)));
}

/* The shade at a tile's left or right side: a wall's, or else what reaches round its corners. */
INLINE float side_shade(unsigned walls, const struct pixel_row *row, unsigned side,
                        unsigned corner_up, unsigned corner_down)
{
    if (walls & side)
        return row->wall_shade;
    const float up = (walls & (corner_up | NEAR_UP)) == corner_up ? row->shade_up : 0;
    const float down = (walls & (corner_down | NEAR_DOWN)) == corner_down ? row->shade_down : 0;
    return 1 - (1 - up) * (1 - down);
}

INLINE void sum_occlusion(unsigned walls, struct stretch stretch, const struct pixel_row *row,
                          sum_planes sums)
{
    const float left = side_shade(walls, row, NEAR_LEFT, NEAR_UP_LEFT, NEAR_DOWN_LEFT);
    const float right = side_shade(walls, row, NEAR_RIGHT, NEAR_UP_RIGHT, NEAR_DOWN_RIGHT);
    const float unshaded =
        (walls & NEAR_UP ? 1 - row->shade_up : 1) * (walls & NEAR_DOWN ? 1 - row->shade_down : 1);
    for (int x = stretch.start; x < stretch.end; x += LANES) {
        const vfloat place = place_in_tile(stretch, row, x);
        vec_store(sums[UNSHADED] + x,
                  unshaded * (1 - left * shade_at(place)) * (1 - right * shade_at(1 - place)));
    }
}

/* The light is taken to come from 45 degrees up where it is fully directed, and from straight above
 * where it is not. Either way a flat surface gets exactly 1. */
INLINE vfloat relief_at(sum_planes sums, const float *const *normal, int x, vfloat per_weight,
                        float relief)
{
    const vfloat lean = vec_load(normal[0] + x) * vec_load(sums[TOWARD_X] + x) +
                        vec_load(normal[1] + x) * vec_load(sums[TOWARD_Y] + x);
    const vfloat facing = vec_max(vec_load(normal[2] + x) + lean * per_weight, vec_splat(0));
    return 1 + relief * (facing - 1);
}

INLINE void finish(const struct tile_picture *picture, sum_planes sums, int count,
                   const float *const *normal, float *const levels[4])
{
    float *const to[4] = {levels[0], levels[1], levels[2], levels[3]};
    const float relief = picture->relief;
    const bool occluded = picture->occlusion > 0;
    for (int x = 0; x < count; x += LANES) {
        vfloat scale = 1 / vec_max(vec_load(sums[WEIGHT] + x), vec_splat(1e-6f));
        if (normal)
            scale *= relief_at(sums, normal, x, scale, relief);
        if (occluded)
            scale *= vec_load(sums[UNSHADED] + x);
#pragma GCC unroll 4
        for (int channel = 0; channel < 4; channel++)
            vec_store(to[channel] + x, vec_load(sums[channel] + x) * scale);
    }
}

static void span(const struct tile_picture *shared, int x, int y, int count,
                 const float *const *normal, float *const levels[4])
{
    /* A copy, which the compiler can see that no store changes. */
    const struct tile_picture picture = *shared;
    const struct pixel_row row = pixel_row_at(&picture, y % picture.size);
    const ptrdiff_t first_tile = min_int(y / picture.size, picture.rows - 1) * picture.stride;
    const bool shaded = normal && picture.relief > 0;
    _Alignas(64) sum_planes sums;
    count = round_up(count, LANES);
    struct stretch stretch = {.skipped = x % picture.size};
    for (int column = x / picture.size; stretch.start < count; column++) {
        stretch.tile = first_tile + min_int(column, picture.columns - 1);
        stretch.end = min_int(stretch.start + picture.size - stretch.skipped, count);
        if (!picture.smooth)
            sum_blocky(&picture, stretch, sums);
        else if (shaded)
            sum_smooth(&picture, stretch, &row, true, sums);
        else
            sum_smooth(&picture, stretch, &row, false, sums);
        if (picture.occlusion > 0)
            sum_occlusion(picture.neighbours[stretch.tile].occluding, stretch, &row, sums);
        stretch = (struct stretch){.start = stretch.end};
    }
    finish(&picture, sums, count, shaded ? normal : NULL, levels);
}

DEFINE_KERNELS(tile_pixels) = {sample, span};

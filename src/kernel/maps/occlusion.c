#include "kernel/maps/occlusion.h"

#include "kernel/simd/vec.h"

/* Past an edge that does not wrap, nothing blocks the light. */
#define NO_GROUND (-1e15f)

/* Lines that pass through pixel centres at row `phase`, and at every `period` rows from there. Each
 * buffer has MAX_LANES floats a row, and is indexed from row `top`. */
struct strip {
    int x, slope, phase, period;
    int top, bottom; /* the first row with such centres in the picture, and one past the last */
    int margin;      /* `highest` has this many more rows before and after */
    float *highest;  /* of the samples in a window that starts at each row */
    float *own;      /* only for rows with centres, as are the tangents */
    float *tangents[2];
};

INLINE int floor_divide(int value, int divisor)
{
    return (value >= 0 ? value : value - divisor + 1) / divisor;
}

/* Where the first line crosses row `y`, in 1 / OCCLUSION_SLOPES of a column. */
INLINE int position_at(const struct strip *strip, int y)
{
    return strip->x * OCCLUSION_SLOPES + (y - strip->phase) * strip->slope;
}

static void sample_row(const struct plane *heights, int position, int y, float *to)
{
    const int x = floor_divide(position, OCCLUSION_SLOPES);
    const float past = (float)(position - x * OCCLUSION_SLOPES) * (1.0f / OCCLUSION_SLOPES);
    const bool has_row = edge_index(y, heights->height, heights->edge_y) >= 0 &&
                         (heights->edge_x == EDGE_WRAP || (x >= -MAX_LANES && x < heights->width));
    const float *row = plane_row(heights, y);
    float copy[MAX_LANES + 1];
    if (has_row && x >= 0 && x + MAX_LANES < heights->width) {
        row += x;
    } else {
        for (int i = 0; i <= MAX_LANES; i++)
            copy[i] = NO_GROUND;
        for (int i = 0; i <= MAX_LANES && has_row; i++) {
            const int column = edge_index(x + i, heights->width, heights->edge_x);
            copy[i] = column < 0 ? NO_GROUND : row[column];
        }
        row = copy;
    }
    for (int i = 0; i < MAX_LANES; i += LANES) {
        const vfloat left = vec_load(row + i);
        vec_store(to + i, left + (vec_load(row + i + 1) - left) * past);
    }
}

static void sample_strip(const struct plane *heights, const struct strip *strip)
{
    for (int y = strip->top - strip->margin; y < strip->bottom + strip->margin; y++)
        sample_row(heights, position_at(strip, y), y,
                   strip->highest + (ptrdiff_t)(y - strip->top) * MAX_LANES);
    for (ptrdiff_t row = 0, at = 0;
         row < strip->bottom - strip->top + OCCLUSION_GROUP * strip->period;
         row += strip->period, at += MAX_LANES) {
        memcpy(strip->own + at, strip->highest + row * MAX_LANES, MAX_LANES * sizeof(float));
        memset(strip->tangents[0] + at, 0, MAX_LANES * sizeof(float));
        memset(strip->tangents[1] + at, 0, MAX_LANES * sizeof(float));
    }
}

/* Makes the windows `factor` times as long as `length`. */
INLINE void lengthen_windows(const struct strip *strip, int length, int factor)
{
    const int end = strip->bottom - strip->top + strip->margin - (factor - 1) * length;
    for (ptrdiff_t row = -(strip->margin / strip->period * strip->period); row < end;
         row += strip->period)
        for (int lane = 0; lane < MAX_LANES; lane += LANES) {
            float *const at = strip->highest + row * MAX_LANES + lane;
            vfloat highest = vec_load(at);
            for (ptrdiff_t i = 1; i < factor; i++)
                highest = vec_max(vec_load(at + i * length * MAX_LANES), highest);
            vec_store(at, highest);
        }
}

/* Raises the tangents of OCCLUSION_GROUP pixels of one line, from `row` on, in one direction. */
INLINE void apply_taps_to_group(struct strip strip, const struct occlusion_tap *taps, int count,
                                int row, int lane, bool ahead)
{
    const ptrdiff_t at = (ptrdiff_t)(row / strip.period) * MAX_LANES + lane;
    const int last = strip.bottom - strip.top + strip.margin - OCCLUSION_SPARE_ROWS - taps->length;
    const int before_end = taps->length > 1 ? taps->length : 0;
    vfloat own[OCCLUSION_GROUP], tangents[OCCLUSION_GROUP];
#pragma GCC unroll 8
    for (ptrdiff_t i = 0; i < OCCLUSION_GROUP; i++) {
        own[i] = vec_load(strip.own + at + i * MAX_LANES);
        tangents[i] = vec_load(strip.tangents[ahead] + at + i * MAX_LANES);
    }
    for (const struct occlusion_tap *tap = taps; tap < taps + count; tap++) {
        const ptrdiff_t start = ahead ? min_int(row + tap->distance - before_end, last)
                                      : max_int(row - tap->distance, -strip.margin);
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < OCCLUSION_GROUP; i++) {
            const vfloat top =
                vec_load(strip.highest + (start + i * strip.period) * MAX_LANES + lane);
            tangents[i] = vec_max((top - own[i]) * tap->per_pixel, tangents[i]);
        }
    }
#pragma GCC unroll 8
    for (ptrdiff_t i = 0; i < OCCLUSION_GROUP; i++)
        vec_store(strip.tangents[ahead] + at + i * MAX_LANES, tangents[i]);
}

/* The taps all have the windows' present length. */
static void apply_taps(struct strip strip, const struct occlusion_tap *taps, int count)
{
    for (int row = 0; row < strip.bottom - strip.top; row += OCCLUSION_GROUP * strip.period)
        for (int lane = 0; lane < MAX_LANES; lane += LANES) {
            apply_taps_to_group(strip, taps, count, row, lane, false);
            apply_taps_to_group(strip, taps, count, row, lane, true);
        }
}

INLINE vfloat squared_sine(vfloat tangent)
{
    return tangent * tangent / (1.0f + tangent * tangent);
}

static void darken(const struct strip *strip, float weight, const struct plane *light)
{
    for (int y = strip->top, at = 0; y < strip->bottom; y += strip->period) {
        const int x = position_at(strip, y) / OCCLUSION_SLOPES;
        float *const row = plane_row(light, y);
        for (int i = x; i < x + MAX_LANES; i += LANES, at += LANES) {
            const vfloat blocked = (squared_sine(vec_load(strip->tangents[0] + at)) +
                                    squared_sine(vec_load(strip->tangents[1] + at))) *
                                   weight;
            if (i >= 0 && i + LANES <= light->width)
                vec_store(row + i, vec_load(row + i) - blocked);
            else
                for (int lane = max_int(-i, 0); lane < min_int(light->width - i, LANES); lane++)
                    row[i + lane] -= blocked[lane];
        }
    }
}

/* Narrows the strip to the rows in which it crosses the picture. */
static void clip_strip(struct strip *strip, const struct plane *heights)
{
    strip->top = strip->phase;
    strip->bottom = heights->height;
    if (strip->slope != 0) {
        const int before = (-MAX_LANES - strip->x) * OCCLUSION_SLOPES / strip->slope;
        const int after = (heights->width - strip->x) * OCCLUSION_SLOPES / strip->slope;
        strip->top += max_int(min_int(before, after), 0) / strip->period * strip->period;
        strip->bottom = min_int(strip->phase + max_int(before, after) + 1, strip->bottom);
    }
}

static void occlude(const struct plane *heights, const struct occlusion_direction *direction, int x,
                    float *scratch, const struct plane *light)
{
    const ptrdiff_t floats = (ptrdiff_t)(heights->height + OCCLUSION_GROUP) * MAX_LANES;
    const bool wraps = heights->edge_x == EDGE_WRAP || heights->edge_y == EDGE_WRAP;
    struct strip strip = {x, direction->slope, .own = scratch};
    strip.period = direction->slope % OCCLUSION_SLOPES ? OCCLUSION_SLOPES : 1;
    strip.tangents[0] = scratch + floats;
    strip.tangents[1] = scratch + 2 * floats;
    for (; strip.phase < strip.period; strip.phase++) {
        clip_strip(&strip, heights);
        if (strip.top >= strip.bottom)
            continue;
        /* Without wrapping, taps that are further away than the strip is long find nothing, and
         * neither does any window that lies further outside it than its own length. */
        const struct occlusion_tap *end = direction->taps + direction->tap_count;
        while (!wraps && end[-1].distance - end[-1].length > strip.bottom - strip.top)
            end--;
        strip.margin = (wraps ? end[-1].distance : end[-1].length) + OCCLUSION_SPARE_ROWS;
        strip.highest = scratch + 3 * floats + (ptrdiff_t)strip.margin * MAX_LANES;
        sample_strip(heights, &strip);
        int length = 1;
        for (const struct occlusion_tap *first = direction->taps, *next = first; first < end;
             first = next) {
            if (length == 1 && first->length > 1) {
                lengthen_windows(&strip, 1, OCCLUSION_SLOPES);
                length = OCCLUSION_SLOPES;
            }
            for (; length < first->length; length *= 2)
                lengthen_windows(&strip, length, 2);
            while (next < end && next->length == length)
                next++;
            apply_taps(strip, first, (int)(next - first));
        }
        darken(&strip, direction->weight, light);
    }
}

DEFINE_KERNELS(occlusion) = {occlude};

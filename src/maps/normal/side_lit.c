/* Each light stands 45 degrees up. Let (X, Y, Z) be the normal, with y down, times the albedo times
 * the square root of 2. Then by Lambert's law, twice the four drawings are
 *     Z - X, Z + X, Z - Y, Z + Y,
 * or 0 where that is negative. Two opposite drawings that are both lit give Z, whatever the
 * colour, and then the brighter one on each axis gives X and Y. Without such a pair, Z comes from
 * the length of the vector, for which the albedo has to be estimated. */
#include "maps/normal/side_lit.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/view.h"
#include "kernel/maps/channel.h"
#include "kernel/pixels/pixel.h"
#include "maps/storage.h"

#include <math.h>

enum {
    BAND_ROWS = 32,
    /* The rows of a slot's scratch memory, after those of the drawings. */
    LENGTHS = WICK_SIDE_COUNT,
    ALPHA,
    SCRATCH_ROWS
};

struct stereo {
    wick_context *context;
    const wick_view *drawings;
    wick_view art;
    const struct plane *slopes;
    float *scratch;
    bool has_pair;
    float length; /* without a pair or `art`: that of every vector */
};

/* What the drawings of one axis say of a pixel. */
struct axis {
    float bright, sign; /* the component is sign * (bright - Z) */
    float most_z;       /* INFINITY without a pair */
    bool is_exact;      /* Z is just that, since neither drawing is in shadow */
};

static struct axis read_axis(const struct stereo *stereo, float *const rows[], int first, int x)
{
    const bool has_low = stereo->drawings[first].pixels,
               has_high = stereo->drawings[first + 1].pixels;
    const float low = has_low ? rows[first][x] : -1, high = has_high ? rows[first + 1][x] : -1;
    return (struct axis){2 * (high > low ? high : low), high > low ? 1 : -1,
                         has_low && has_high ? low + high : INFINITY, low > 0 && high > 0};
}

/* The two roots are a normal and its mirror image in the plane of the two lights. */
static float z_from_length(struct axis across, struct axis down, float length, bool steeper)
{
    const float sum = across.bright + down.bright;
    const float squares = across.bright * across.bright + down.bright * down.bright;
    const float discriminant = sum * sum - 3 * (squares - length * length);
    const float root = discriminant > 0 ? sqrtf(discriminant) : 0;
    return (steeper ? sum - root : sum + root) / 3;
}

/* `length` is an estimate, or 0 for none. Returns the true length if the drawings give it, or 0. */
static float solve_pixel(const struct stereo *stereo, float *const rows[], int x, int y,
                         float length)
{
    const struct axis across = read_axis(stereo, rows, WICK_SIDE_LEFT, x);
    const struct axis down = read_axis(stereo, rows, WICK_SIDE_TOP, x);
    const struct axis bound = across.most_z < down.most_z ? across : down;
    const bool is_exact = across.is_exact || down.is_exact;
    float z = bound.most_z;
    if (!stereo->has_pair) {
        z = z_from_length(across, down, length, false);
    } else if (!is_exact && length > 0) {
        const float estimate = z_from_length(across, down, length, true);
        z = estimate < 0 ? 0 : estimate < z ? estimate : z;
    }
    const float right = across.sign * (across.bright - z), below = down.sign * (down.bright - z);
    const float found = sqrtf(right * right + below * below + z * z);
    /* A normal that faces sideways has no finite slope. Black in every drawing is flat. */
    const bool is_lit = across.bright + down.bright > 0 && found > 0;
    const float per_z = is_lit ? 1 / (z > 0.01f * found ? z : 0.01f * found) : 0;
    plane_row(&stereo->slopes[0], y)[x] = -right * per_z;
    plane_row(&stereo->slopes[1], y)[x] = -below * per_z;
    return is_exact ? found : 0;
}

/* Where the drawings do not give the albedo, it is that of the nearest pixel in the row that does.
 */
static void solve_row_by_pairs(const struct stereo *stereo, float *const rows[], int y)
{
    const int width = stereo->slopes->width;
    float *const lengths = rows[LENGTHS];
    for (int x = 0; x < width; x++)
        lengths[x] = solve_pixel(stereo, rows, x, y, 0);
    for (int start = 0, end = 0; start < width; start = ++end) {
        while (end < width && lengths[end] == 0)
            end++;
        for (int x = start; x < end && end - start < width; x++) {
            const bool left_is_nearer = end == width || (start > 0 && x - start < end - x);
            solve_pixel(stereo, rows, x, y, lengths[left_is_nearer ? start - 1 : end]);
        }
    }
}

/* A transparent pixel is black. */
static void load_rows(const struct stereo *stereo, int y, int slot, float *rows[SCRATCH_ROWS])
{
    const struct pixel_kernels *kernels = KERNELS(stereo->context, pixel);
    for (int i = 0; i < SCRATCH_ROWS; i++)
        rows[i] = stereo->scratch + (slot * SCRATCH_ROWS + i) * stereo->slopes->pitch;
    for (int i = 0; i <= LENGTHS; i++) {
        const wick_view view = i == LENGTHS ? stereo->art : stereo->drawings[i];
        if (!view.pixels)
            continue;
        kernels->load_luma(view.format, view_row(view, y), view.width, rows[i]);
        kernels->load(view.format, view_row(view, y), view.width,
                      (float *const[]){NULL, NULL, NULL, rows[ALPHA]});
        KERNELS(stereo->context, channel)->fill_hidden(rows[i], rows[ALPHA], view.width, 0);
    }
}

static void solve_band(void *data, int band, int slot)
{
    const struct stereo *stereo = data;
    for (int y = band * BAND_ROWS; y < min_int((band + 1) * BAND_ROWS, stereo->slopes->height);
         y++) {
        float *rows[SCRATCH_ROWS];
        load_rows(stereo, y, slot, rows);
        if (stereo->has_pair)
            solve_row_by_pairs(stereo, rows, y);
        for (int x = 0; x < stereo->slopes->width && !stereo->has_pair; x++)
            solve_pixel(stereo, rows, x, y,
                        stereo->art.pixels ? sqrtf(2) * rows[LENGTHS][x] : stereo->length);
    }
}

/* For two drawings of one albedo. If many pixels have one value in both, they are the flat ones,
 * unless that value is the darkest, and so is shadow. Otherwise, the brightest pixel faces its
 * light. */
static float common_length(const struct stereo *stereo)
{
    const int across = WICK_SIDE_LEFT + !stereo->drawings[WICK_SIDE_LEFT].pixels;
    const int down = WICK_SIDE_TOP + !stereo->drawings[WICK_SIDE_TOP].pixels;
    int alike[256] = {0}, lit = 0, commonest = 0, darkest = 255;
    float brightest = 0;
    for (int y = 0; y < stereo->slopes->height; y++) {
        float *rows[SCRATCH_ROWS];
        load_rows(stereo, y, 0, rows);
        for (int x = 0; x < stereo->slopes->width; x++) {
            const float a = rows[across][x], b = rows[down][x], brighter = a > b ? a : b;
            const int level = (int)(a * 255 + 0.5f);
            brightest = brighter > brightest ? brighter : brightest;
            lit += brighter > 0;
            darkest = brighter > 0 ? min_int(darkest, level) : darkest;
            if (a == b && level > 0 && ++alike[level] > alike[commonest])
                commonest = level;
        }
    }
    return alike[commonest] > lit / 8 && commonest > darkest ? 2 * (float)commonest / 255
                                                             : sqrtf(2) * brightest;
}

bool solve_side_lit(wick_context *context, const wick_view drawings[WICK_SIDE_COUNT], wick_view art,
                    const struct plane slopes[2])
{
    const int bands = divide_up(slopes->height, BAND_ROWS);
    const bool has_left = drawings[WICK_SIDE_LEFT].pixels, has_top = drawings[WICK_SIDE_TOP].pixels;
    struct stereo stereo = {context, drawings, .slopes = slopes,
                            .has_pair = (has_left && drawings[WICK_SIDE_RIGHT].pixels) ||
                                        (has_top && drawings[WICK_SIDE_BOTTOM].pixels)};
    stereo.scratch = memory_get(context, (size_t)parallel_slots(context, bands) * SCRATCH_ROWS,
                                (size_t)slopes->pitch * sizeof(float));
    if (!stereo.scratch)
        return false;
    /* Coloured drawings are the art itself under a light, and grey ones show only the light. */
    if (!stereo.has_pair && art.pixels &&
        !storage_is_gray(context, drawings[has_left ? WICK_SIDE_LEFT : WICK_SIDE_RIGHT]))
        stereo.art = art;
    else if (!stereo.has_pair)
        stereo.length = common_length(&stereo);
    parallel_for(context, bands, solve_band, &stereo);
    memory_free(context, stereo.scratch);
    return true;
}

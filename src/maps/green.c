/* Three things show which way green runs where the curl of a few sampled rows does not:
 *
 * - The curl at coarser scales, where brush strokes and noise have averaged out.
 * - The outline. Normals point outward at the rim of a sprite, and at the border of a block.
 * - The colour map. Many maps are made from its brightness, or painted along the same features.
 *
 * Each gives a score that is positive for green up, and that shrinks when it rests on few pixels.
 * The weights were fitted to the maps of public games and texture packs.
 *
 * If they leave it open, a texture with a fine grain may still prove it by its curl alone. */
#include "maps/green.h"

#include "base/rect.h"
#include "base/text.h"
#include "base/view.h"
#include "kernel/pixels/pixel.h"

#include <math.h>
#include <string.h>

enum {
    WINDOW = 32, /* the map is read in squares of this side, with a margin for their neighbours */
    MARGIN = 4,
    SIDE = WINDOW + 2 * MARGIN,
    MOST_WINDOWS = 96,
    SCALES = 3
};

/* X, Y and luma are NaN off the surface, so that any sum that touches the background is NaN too. */
struct window {
    float x[SIDE][SIDE], y[SIDE][SIDE], luma[SIDE][SIDE];
    /* 1 on the surface and 0 off it. They differ only beyond the image's border, which is solid for
     * the silhouette and empty for the outline. */
    int8_t silhouette[SIDE][SIDE], outline[SIDE][SIDE];
};

/* The sums for correlating a component of the normal (n) with the slope of a guide image (g). */
struct correlation {
    double count, n, g, nn, gg, ng, ngg, nngg;
};

struct guide {
    struct correlation x, y;
};

/* The curl by central differences, which is how most tools make a texture's normals. */
struct grain {
    double votes, cast, squares;
    double rotated_votes, rotated_cast; /* if the pixels were rotated without their vectors */
    double
        reversals[2]; /* how often red's slope changes sign from pixel to pixel, across and down */
};

struct evidence {
    struct grain grain;
    double votes[SCALES], cast[SCALES];
    struct guide silhouette, outline, luma;
};

struct map_pair {
    wick_context *context;
    wick_view map, color;
    wick_encoding encoding;
};

/* ---- Reading a window ---- */

/* Loads the colour map's pixels that lie under `count` pixels of the map, from (x, y). */
static void load_color(const struct map_pair *input, int x, int y, int count, float *luma,
                       float *alpha)
{
    const wick_view color = input->color;
    const struct pixel_kernels *pixel = KERNELS(input->context, pixel);
    const size_t bytes = (size_t)format_bytes(color.format);
    const int row = (int)((int64_t)y * color.height / input->map.height);
    _Alignas(uint16_t) uint8_t pixels[SIDE * sizeof(uint16_t[4])];
    for (int i = 0; i < count; i++) {
        const int column = (int)((int64_t)(x + i) * color.width / input->map.width);
        memcpy(pixels + (size_t)i * bytes, view_at(color, column, row), bytes);
    }
    pixel->load_luma(color.format, pixels, count, luma);
    pixel->load(color.format, pixels, count, (float *[]){NULL, NULL, NULL, alpha});
}

/* A background is grey, or has both X and Y at an end of their range, as magenta does. */
static bool is_surface(const struct vector_span *span, int at)
{
    const float x = fabsf(span->x[at]), y = fabsf(span->y[at]), z = fabsf(span->z[at]);
    return span->alpha[at] > 0 && (x < 0.9f || y < 0.9f) &&
           (fabsf(x - y) > 0.06f || fabsf(z - y) > 0.06f);
}

static void load_window(const struct map_pair *input, wick_rect area, struct window *window)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            window->x[y][x] = window->y[y][x] = window->luma[y][x] = NAN;
    memset(window->silhouette, 1, sizeof window->silhouette);
    memset(window->outline, 0, sizeof window->outline);

    const wick_rect inside = rect_intersect(area, view_bounds(input->map));
    const struct vector_storage storage = {input->map.format, input->encoding};
    struct vector_span span;
    float luma[SPAN], alpha[SPAN];
    for (int y = inside.y; y < inside.y + inside.height; y++) {
        KERNELS(input->context, vectors)
            ->load(storage, view_at(input->map, inside.x, y), inside.width, &span);
        if (input->color.pixels)
            load_color(input, inside.x, y, inside.width, luma, alpha);
        for (int i = 0, row = y - area.y, column = inside.x - area.x; i < inside.width;
             i++, column++) {
            const bool shows = is_surface(&span, i) && (!input->color.pixels || alpha[i] > 0.5f);
            window->silhouette[row][column] = window->outline[row][column] = (int8_t)shows;
            if (!shows)
                continue;
            window->x[row][column] = span.x[i];
            window->y[row][column] = span.y[i];
            window->luma[row][column] = input->color.pixels ? luma[i] : NAN;
        }
    }
}

/* ---- Gathering evidence ---- */

static void correlate(struct correlation *sums, double n, double g)
{
    *sums = (struct correlation){
        sums->count + 1,  sums->n + n,      sums->g + g,           sums->nn + n * n,
        sums->gg + g * g, sums->ng + n * g, sums->ngg + n * g * g, sums->nngg + n * n * g * g};
}

/* The slopes are those of the mask after a blur, with the signs that a normal's X and Y would have
 * if the mask were a height. */
static void add_rim(struct guide *guide, const int8_t mask[SIDE][SIDE], const struct window *window,
                    int x, int y)
{
    int right = 0, up = 0;
    for (int step = 1; step <= MARGIN; step *= 2) {
        right += mask[y][x - step] - mask[y][x + step];
        up += mask[y + step][x] - mask[y - step][x];
    }
    if (right)
        correlate(&guide->x, window->x[y][x], right);
    if (up)
        correlate(&guide->y, window->y[y][x], up);
}

static void add_guides(const struct window *window, struct evidence *evidence)
{
    for (int y = MARGIN; y < MARGIN + WINDOW; y++) {
        for (int x = MARGIN; x < MARGIN + WINDOW; x++) {
            if (!window->outline[y][x])
                continue;
            add_rim(&evidence->silhouette, window->silhouette, window, x, y);
            add_rim(&evidence->outline, window->outline, window, x, y);
            const float right = window->luma[y][x - 1] - window->luma[y][x + 1];
            const float up = window->luma[y + 1][x] - window->luma[y - 1][x];
            if (!isnan(right))
                correlate(&evidence->luma.x, window->x[y][x], right);
            if (!isnan(up))
                correlate(&evidence->luma.y, window->y[y][x], up);
        }
    }
}

/* From -1 to 1 for whether two changes are opposite or alike; 0 if either is off the surface. */
static double vote_of(float a, float b, float noise)
{
    const float vote = 2 * a * b / (a * a + b * b + noise);
    return isnan(vote) ? 0 : (double)vote;
}

static void add_grain(const struct window *window, float noise, struct grain *grain)
{
    const float(*red)[SIDE] = window->x, (*green)[SIDE] = window->y;
    for (int y = MARGIN; y < MARGIN + WINDOW; y++) {
        for (int x = MARGIN; x < MARGIN + WINDOW; x++) {
            const float up = red[y - 1][x] - red[y + 1][x];
            const double vote = vote_of(up, green[y][x + 1] - green[y][x - 1], noise);
            const double rotated =
                vote_of(red[y][x + 1] - red[y][x - 1], green[y - 1][x] - green[y + 1][x], noise);
            grain->votes += vote;
            grain->cast += fabs(vote);
            grain->squares += vote * vote;
            grain->rotated_votes += rotated;
            grain->rotated_cast += fabs(rotated);
            grain->reversals[0] += up * (red[y - 1][x + 1] - red[y + 1][x + 1]) < 0;
            grain->reversals[1] += up * (red[y][x] - red[y + 2][x]) < 0;
        }
    }
}

/* Halves the part of a plane from MARGIN on, which is 2 * `side` wide and high, in place. */
static void halve(float plane[SIDE][SIDE], int side)
{
    for (int y = 0; y < side; y++) {
        const float *upper = plane[MARGIN + 2 * y] + MARGIN,
                    *lower = plane[MARGIN + 2 * y + 1] + MARGIN;
        for (int x = 0; x < side; x++, upper += 2, lower += 2)
            plane[MARGIN + y][MARGIN + x] = (upper[0] + upper[1] + lower[0] + lower[1]) / 4;
    }
}

/* The same votes as in kernel/maps/normal_counts.c, at each scale. This overwrites X and Y. */
static void add_curl(struct window *window, float noise, struct evidence *evidence)
{
    for (int scale = 0; scale < SCALES; scale++) {
        if (scale) {
            halve(window->x, (WINDOW + MARGIN) >> scale);
            halve(window->y, (WINDOW + MARGIN) >> scale);
        }
        const int end = MARGIN + (WINDOW >> scale);
        for (int y = MARGIN; y < end; y++) {
            const float *red = window->x[y], *red_below = window->x[y + 1];
            const float *green = window->y[y], *green_below = window->y[y + 1];
            for (int x = MARGIN; x < end; x++) {
                const float up = (red[x] + red[x + 1]) - (red_below[x] + red_below[x + 1]);
                const float right =
                    (green[x + 1] + green_below[x + 1]) - (green[x] + green_below[x]);
                const double vote = vote_of(up, right, noise);
                evidence->votes[scale] += vote;
                evidence->cast[scale] += fabs(vote);
            }
        }
    }
}

static struct evidence gather(const struct map_pair *input)
{
    const int columns = divide_up(input->map.width, WINDOW);
    const int count = columns * divide_up(input->map.height, WINDOW);
    const uint64_t sampled = ((uint64_t)MOST_WINDOWS << 32) / (uint64_t)count;
    const float step = 2 * half_step(format_max(input->map.format));
    struct evidence evidence = {0};
    struct window window;
    for (int i = 0; i < count; i++) {
        if (!is_in_sample(i, sampled))
            continue;
        const wick_rect area = {i % columns * WINDOW - MARGIN, i / columns * WINDOW - MARGIN, SIDE,
                                SIDE};
        load_window(input, area, &window);
        add_guides(&window, &evidence);
        add_grain(&window, 2 * step * step, &evidence.grain);
        add_curl(&window, 8 * step * step, &evidence);
    }
    return evidence;
}

/* ---- Weighing it ---- */

/* The correlation coefficient, shrunk toward 0 unless it is well over four standard errors. */
static double strength_of(struct correlation sums)
{
    if (sums.count < 4)
        return 0;
    const double mean = sums.n / sums.count, together = sums.ng - mean * sums.g;
    const double spread = (sums.nn - mean * sums.n) * (sums.gg - sums.g * sums.g / sums.count);
    const double error = sums.nngg - 2 * mean * sums.ngg + mean * mean * sums.gg; /* squared */
    if (spread < 1e-9 || error <= 0)
        return 0;
    return together / sqrt(spread) * together * together / (together * together + 16 * error);
}

/* A guide counts only as far as both red and green follow it, whether as a hill or as a hollow. */
static double score_of(struct guide guide)
{
    const double x = strength_of(guide.x), y = strength_of(guide.y);
    return copysign(fmin(fabs(x), fabs(y)), x * y);
}

/* Nearly all sprites bulge. Unless red shows a hollow, green at the rim is then enough, which helps
 * with pixel art that has too few pixels, or too little slope sideways, for red to count. */
static double silhouette_score(const struct evidence *evidence, double rim_pixels)
{
    const struct guide silhouette = evidence->silhouette, outline = evidence->outline;
    const double both = score_of(silhouette), green = 1.1 * strength_of(outline.y);
    const bool may_bulge = strength_of(silhouette.x) > -0.02 && strength_of(outline.x) > -0.02;
    const bool is_clear =
        fabs(green) > fmax(fabs(both), 0.1) && green * strength_of(silhouette.y) >= 0;
    return rim_pixels > 10 && may_bulge && is_clear ? green : both;
}

/* The votes along one edge or brush stroke are all right or all wrong together. Those of a fine
 * grain are nearly independent, so a lead of five standard errors is no accident. */
static wick_green green_of_grain(const struct grain *grain)
{
    const double lead = fabs(grain->votes);
    const bool is_fine = fmin(grain->reversals[0], grain->reversals[1]) > 0.2 * grain->cast;
    const bool is_upright = lead * grain->rotated_cast >= fabs(grain->rotated_votes) * grain->cast;
    if (!is_fine || !is_upright || lead <= 0.3 * grain->cast || lead <= 5 * sqrt(grain->squares))
        return WICK_GREEN_UNKNOWN;
    return grain->votes > 0 ? WICK_GREEN_OPENGL : WICK_GREEN_DIRECTX;
}

static wick_green decide(const struct evidence *evidence, bool trusts_curl)
{
    const double rim_pixels = evidence->silhouette.x.count + evidence->silhouette.y.count;
    double scores[3 + SCALES] = {silhouette_score(evidence, rim_pixels),
                                 score_of(evidence->outline), 2 * score_of(evidence->luma)};
    const double guided = scores[0] + scores[1] + scores[2];
    for (int scale = 0; scale < SCALES && trusts_curl; scale++)
        scores[3 + scale] = (scale ? 0.5 : 1) * evidence->votes[scale] /
                            (evidence->cast[scale] + 100.0 / (1 << scale));
    double total = 0, against = 0;
    for (size_t i = 0; i < COUNT_OF(scores); i++)
        total += scores[i];
    for (size_t i = 0; i < COUNT_OF(scores); i++)
        against += scores[i] * total < 0 ? fabs(scores[i]) : 0;
    /* A small piece of a surface can have any curl and any border by chance. */
    const bool is_piece = evidence->cast[0] < 2000 && fabs(scores[0] + scores[2]) < 0.1;
    /* The hard edges of a painted sprite can give any curl, so it needs a guide to agree. */
    const bool is_sprite = rim_pixels > 100, is_unsupported = is_sprite && fabs(guided) < 0.2;
    if (fabs(total) - 2 * against >= (is_piece ? 0.5 : 0.3) && !is_unsupported)
        return total > 0 ? WICK_GREEN_OPENGL : WICK_GREEN_DIRECTX;
    const bool is_opposed = guided * copysign(1, evidence->grain.votes) < -0.2;
    return trusts_curl && !is_sprite && !is_opposed ? green_of_grain(&evidence->grain)
                                                    : WICK_GREEN_UNKNOWN;
}

/* A sprite that leans is still whole if its silhouette shows in red and green, or is nearly closed.
 */
static bool is_whole_sprite(const struct evidence *evidence, wick_green green)
{
    const struct guide rim = evidence->silhouette, outline = evidence->outline;
    const double rim_pixels = rim.x.count + rim.y.count, up = green == WICK_GREEN_OPENGL ? 1 : -1;
    const bool is_closed =
        rim_pixels > 100 && rim_pixels > 0.75 * (outline.x.count + outline.y.count);
    const bool shows = up * score_of(rim) > 0.1 && strength_of(rim.x) * strength_of(outline.x) > 0;
    return shows || (is_closed && up * strength_of(rim.y) > 0.1);
}

/* The colour map if it has the map's shape, or else the first frame of a strip, or else none. */
static wick_view part_under_map(wick_view color, wick_view map)
{
    if (!color.pixels ||
        fabs((double)color.width * map.height / color.height / map.width - 1) < 0.02)
        return color;
    if (color.width % map.width == 0 && color.height % map.height == 0)
        return wick_view_crop(color, view_bounds(map));
    return (wick_view){0};
}

wick_green green_of_map(wick_context *context, const struct classification *classified,
                        wick_view map, wick_encoding encoding, wick_view color)
{
    if (classified->green || !classified->holds_slopes)
        return classified->green;
    const struct map_pair input = {context, map, part_under_map(color, map), encoding};
    const struct evidence evidence = gather(&input);
    const wick_green green = decide(&evidence, !classified->may_be_rotated);
    return !classified->may_be_piece || is_whole_sprite(&evidence, green) ? green
                                                                          : WICK_GREEN_UNKNOWN;
}

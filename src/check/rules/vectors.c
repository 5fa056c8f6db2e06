/* Faults in the vectors of a normal map that would show in a game. Engines normalise, so painted
 * and filtered maps may have any lengths, and top-down art leans its normals up or down. */
#include "base/rect.h"
#include "base/view.h"
#include "check/rules/rules.h"
#include "kernel/pixels/pixel.h"

#include <math.h>

static bool faces_away(const struct classification *classified)
{
    return !classified->blue_is_data && !classified->z_is_unsigned &&
           (double)classified->back_facing.count > 0.015 * (double)classified->judged;
}

/* The slopes of a large, whole surface cancel. Those of a small or cut-out one need not, and the
 * rougher it is, the more they may leave over. An isometric wall leans diagonally, but unlike a map
 * whose colours were corrected, it keeps its unit length. */
static bool leans_sideways(const struct classification *classified)
{
    const wick_vector mean = classified->mean;
    const double spread = sqrt(fmax(1 - mean.x * mean.x - mean.y * mean.y - mean.z * mean.z, 0));
    const double by_chance = 4 / sqrt((double)classified->judged + 1);
    const double allowed = 0.2 + spread * (by_chance + (classified->has_transparency ? 0.4 : 0));
    const bool is_distorted = classified->non_unit.count * 2 > classified->judged;
    return fabs(mean.x) > allowed && (is_distorted || fabs(mean.x) > 2 * fabs(mean.y));
}

bool vectors_look_sound(const struct classification *classified)
{
    return classified->kind == CLASS_NORMALS && !faces_away(classified) &&
           classified->non_unit.count * 5 <= classified->judged && !leans_sideways(classified);
}

static void check_blue(struct asset *asset, const struct classification *classified)
{
    const struct offenders *offenders = &classified->back_facing;
    const struct place place = place_of_pixel(offenders->worst.x, offenders->worst.y);
    /* A map in world space faces every way, and rebuilding Z would not make it a tangent one. */
    const char *rebuild = fabs(classified->mean.z) > 0.3 ? "--rebuild-z" : NULL;
    if (classified->z_is_unsigned)
        finding_add(asset, (struct finding){WICK_RULE_NON_UNIT, .repair = "--rebuild-z"},
                    "blue holds Z as 0..1 instead of -1..1, so slopes look too steep");
    if (classified->z_channel)
        finding_add(asset, (struct finding){WICK_RULE_BACK_FACING},
                    "%s seems to hold Z, so many normals face away from the viewer; look for "
                    "swapped channels, or world space, in the export",
                    classified->z_channel);
    else if (classified->blue_is_data && classified->mean.z < -0.6)
        finding_add(asset, (struct finding){WICK_RULE_BACK_FACING, .repair = rebuild},
                    "blue is dark throughout, as if inverted, so the normals face away from the "
                    "viewer; if it holds other data, set `encoding` to xy");
    else if (faces_away(classified))
        finding_add(asset,
                    (struct finding){WICK_RULE_BACK_FACING, false, {.place = place.text}, rebuild},
                    "%lld of %lld normals face away from the viewer, so no light reaches them",
                    (long long)offenders->count, (long long)classified->judged);
}

/* ---- Flat areas that lean ---- */

enum {
    LEVELS = 256,
    SAMPLED_ROWS = 64,
    LEAST_ROUGH_PIXELS = 128 * 128,
    FLAT_REACH = 2 /* in levels from the median */
};

struct lean {
    double median, mean; /* in 8-bit levels from the middle */
    double flat;         /* the fraction of the pixels that are near the median */
};

static struct lean lean_of(const int64_t histogram[LEVELS], int64_t total, double mean)
{
    int median = 0;
    for (int64_t below = histogram[0]; below * 2 < total;)
        below += histogram[++median];
    int64_t near = 0;
    for (int level = max_int(median - FLAT_REACH, 0);
         level <= min_int(median + FLAT_REACH, LEVELS - 1); level++)
        near += histogram[level];
    return (struct lean){median - 127.5, mean * 127.5, (double)near / (double)total};
}

static void measure_lean(wick_context *context, wick_view view, wick_vector mean,
                         struct lean leans[2])
{
    int64_t histograms[2][LEVELS] = {{0}};
    const int rows = min_int(view.height, SAMPLED_ROWS);
    for (int row = 0; row < rows; row++) {
        for (int x = 0; x < view.width; x += SPAN) {
            float planes[2][SPAN];
            const int count = min_int(view.width - x, SPAN),
                      y = (2 * row + 1) * view.height / (2 * rows);
            KERNELS(context, pixel)
                ->load(view.format, view_at(view, x, y), count, (float *[4]){planes[0], planes[1]});
            for (int i = 0; i < 2 * count; i++)
                histograms[i % 2][(int)(planes[i % 2][i / 2] * (LEVELS - 1) + 0.5f)]++;
        }
    }
    leans[0] = lean_of(histograms[0], (int64_t)rows * view.width, mean.x);
    leans[1] = lean_of(histograms[1], (int64_t)rows * view.width, mean.y);
}

/* A texture ends as high as it begins, so an offset of its flat areas and of its mean alike is a
 * fault of the export. A rough one needs a larger offset, and many pixels, to prove it. An offset
 * of over 32 levels is the camera angle of top-down art. */
static bool check_flat_areas(struct asset *asset, wick_view view,
                             const struct classification *classified)
{
    const double offset = 127.5 * fmax(fabs(classified->mean.x), fabs(classified->mean.y));
    if (classified->has_transparency || offset < 2 || offset > 32)
        return false;
    struct lean leans[2];
    measure_lean(asset->context, view, classified->mean, leans);
    const bool has_flats = leans[0].flat > 0.5 && leans[1].flat > 0.5;
    if (!has_flats && classified->judged < LEAST_ROUGH_PIXELS)
        return false;
    for (const struct lean *lean = leans; lean < leans + 2; lean++) {
        if (fabs(lean->median) > (has_flats ? 3 : 5) && fabs(lean->mean / lean->median - 1) < 0.4) {
            finding_add(asset, (struct finding){WICK_RULE_TILTED, .repair = "--level"},
                        "its flat areas have red %d and green %d where 128 is level, so light from "
                        "one side is brighter",
                        (int)(leans[0].median + 127.5), (int)(leans[1].median + 127.5));
            return true;
        }
    }
    return false;
}

static void check_offsets(struct asset *asset, const double offsets[2])
{
    const int axis = fabs(offsets[1]) > fabs(offsets[0]);
    if (offsets[axis] != 0)
        finding_add(asset, (struct finding){WICK_RULE_TILTED},
                    "%s is about %d levels too %s throughout, so light from one side is brighter; "
                    "look for a colour correction in the export",
                    axis ? "green" : "red", (int)lround(fabs(offsets[axis]) * 127.5),
                    offsets[axis] > 0 ? "high" : "low");
}

void check_vectors(struct asset *asset, wick_view view, const struct classification *classified,
                   wick_encoding encoding)
{
    if (encoding == WICK_ENCODING_AG)
        return;
    if (encoding == WICK_ENCODING_XYZ)
        check_blue(asset, classified);
    if (classified->common_length > 0 && !asset->settings.encoding)
        finding_add(asset, (struct finding){WICK_RULE_NON_UNIT, .repair = "--normalize"},
                    "the normals are scaled to %d%% of unit length, so the relief is too flat in "
                    "an engine that rebuilds Z",
                    (int)(classified->common_length * 100 + 0.5));
    if (leans_sideways(classified))
        finding_add(asset, (struct finding){WICK_RULE_TILTED},
                    "the normals lean sideways, with a mean red of %d where 128 is level, so "
                    "light from one side is brighter; look for a colour correction in the export",
                    (int)(classified->mean.x * 127.5 + 128));
    else if (!check_flat_areas(asset, view, classified) && encoding == WICK_ENCODING_XYZ)
        check_offsets(asset, classified->offsets);
}

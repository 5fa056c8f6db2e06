/* Interprets the statistics of an image. In doubt, it counts as a normal map of unknown green. */
#include "maps/normal_stats.h"

#include "base/report.h"

#include <math.h>

static double fraction(int64_t part, int64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

static double mean_of(int64_t sum, int64_t count)
{
    return fraction(sum, count) / (double)COUNTS_ONE;
}

static double covariance(int64_t products, int64_t sum, int64_t other_sum, int64_t count)
{
    return mean_of(products, count) - mean_of(sum, count) * mean_of(other_sum, count);
}

/* Of X for axis 0, or of Y for axis 1. */
static double variance_of(const struct sample_counts *sample, int axis)
{
    const int64_t *sums = sample->excess[axis], sum = sums[EXCESS_COMPONENT];
    return covariance(sums[EXCESS_COMPONENT_SQUARED], sum, sum, sums[EXCESS_PIXELS]);
}

/* How well the tinted pixels pass for normals. */
struct fit {
    double unit, facing; /* fractions of the pixels */
    double x, lean, z;   /* of the mean vector: its X, its length in X and Y, and its Z */
};

static struct fit fit_of(const struct sample_counts *sample, wick_gamma undone)
{
    const int64_t *sums = sample->fits[undone], tinted = sample->traits[TRAIT_TINTED];
    const double x = mean_of(sums[FIT_X], tinted), y = mean_of(sums[FIT_Y], tinted);
    return (struct fit){fraction(sums[FIT_UNIT], tinted), fraction(sums[FIT_FACING], tinted), x,
                        sqrt(x * x + y * y), mean_of(sums[FIT_Z], tinted)};
}

/* Slopes up and slopes down cancel on any surface that ends about as high as it began. */
static bool is_level(struct fit fit)
{
    return fit.facing > 0.7 && fit.z > 0.2 && fit.lean < 0.2 * fit.z;
}

static bool faces_viewer(const struct sample_counts *sample)
{
    const struct fit fit = fit_of(sample, WICK_GAMMA_NONE);
    return fit.facing > 0.8 && fit.z > fit.lean;
}

/* An atlas packer rotates pixels but not their vectors, and such frames vote for the wrong green.
 * They show themselves by having no more curl when read as rotated than when read upright. A
 * surface with almost no curl under either reading, such as an egg crate, counts as upright. */
static bool may_be_rotated(const int64_t votes[VOTE_SUMS])
{
    const int64_t up = votes[VOTES_CURL_TURNED_UP], down = votes[VOTES_CURL_TURNED_DOWN];
    const int64_t all = (votes[VOTES_CURL_UP] + votes[VOTES_CURL_DOWN] + up + down) / 2;
    const double upright =
        fraction(votes[votes[VOTES_TWIST] < 0 ? VOTES_CURL_UP : VOTES_CURL_DOWN], all);
    const double rotated = fraction(up < down ? up : down, all);
    /* Noise has much curl under every reading, and is no sign of rotation. */
    return upright > 0.8 * rotated + 0.03 && (rotated < 0.2 || upright > rotated);
}

/* A height field has no curl: its slope along x changes down the image just as its slope along y
 * changes across. So red's and green's changes are opposite where green is up, and alike where it
 * is down. The votes along one edge are not independent, and an edge where the depth jumps may vote
 * either way, so the majority must be clear however many votes there are. A map with many non-unit
 * vectors has been painted or filtered, which biases the votes, so it needs four times as many. */
static wick_green green_of(const struct sample_counts *sample)
{
    const int64_t *votes = sample->votes, *traits = sample->traits;
    const double unit = fraction(sample->fits[WICK_GAMMA_NONE][FIT_UNIT], traits[TRAIT_TINTED]);
    const double doubt = unit < 0.9 && faces_viewer(sample) ? 8 : 4;
    const double cast = (double)votes[VOTES_TWIST_CAST] / (double)COUNTS_ONE;
    const double lead = fabs(fraction(votes[VOTES_TWIST], votes[VOTES_TWIST_CAST]));
    if (cast < 1 || lead < 0.2 + doubt / sqrt(cast))
        return WICK_GREEN_UNKNOWN;
    if (may_be_rotated(votes))
        return WICK_GREEN_UNKNOWN;
    return votes[VOTES_TWIST] < 0 ? WICK_GREEN_OPENGL : WICK_GREEN_DIRECTX;
}

static bool is_in_disc(const struct sample_counts *sample)
{
    return fraction(sample->traits[TRAIT_IN_DISC], sample->traits[TRAIT_TINTED]) > 0.9;
}

static bool is_translucent(const struct sample_counts *sample)
{
    return fraction(sample->traits[TRAIT_TRANSLUCENT], sample->traits[TRAIT_PIXELS]) > 0.7;
}

/* A conversion moves red and green alike, so it makes a level map lean diagonally. */
static bool went_through(const struct sample_counts *sample, wick_gamma gamma)
{
    const struct fit stored = fit_of(sample, WICK_GAMMA_NONE), undone = fit_of(sample, gamma);
    if (stored.unit > 0.8)
        return false;
    /* Top-down art leans up or down, but not sideways. */
    const bool centres_red = fabs(stored.x) > 0.3 && fabs(undone.x) < 0.1 && undone.facing > 0.9;
    if (centres_red && undone.z > 0.2 && undone.unit > 0.4 + stored.unit)
        return true;
    if (undone.lean > stored.lean)
        return false;
    /* Painted lengths prove nothing, but slopes that go every way should cancel. */
    const bool has_slopes = variance_of(sample, 0) > 0.05 && variance_of(sample, 1) > 0.05;
    if (has_slopes && stored.facing > 0.98 && stored.unit < 0.3 && stored.lean > 0.45 &&
        undone.lean < 0.3 * stored.lean && undone.facing > 0.98 && undone.z > 0.4)
        return true;
    if (undone.unit > 0.9 && undone.facing > 0.9 && undone.lean < undone.z && stored.unit < 0.3)
        return true;
    return is_level(undone) && (undone.z > 0.6 || undone.unit > 0.5) && stored.lean > 0.3;
}

/* Covers painted maps, which are seldom of unit length, and top-down art, which leans. */
static bool passes_for_normals(const struct sample_counts *sample, bool has_relief)
{
    const struct fit fit = fit_of(sample, WICK_GAMMA_NONE);
    const int64_t tinted = sample->traits[TRAIT_TINTED];
    const bool in_disc = fraction(sample->traits[TRAIT_IN_DISC], tinted) > 0.75;
    const bool near_unit =
        fraction(sample->blue[BLUE_NEAR_UNIT], tinted) > 0.85 && fit.facing > 0.8;
    const bool points_out = fit.z > 0.6 || (fit.z > 0.3 && fit.facing > 0.9 && fabs(fit.x) < 0.2);
    return fit.unit > 0.9 || (in_disc && (near_unit || points_out)) || is_level(fit) ||
           (has_relief && faces_viewer(sample));
}

/* Only steep vectors tell the two ways of storing Z apart. */
static bool is_z_unsigned(const struct sample_counts *sample)
{
    const int64_t *blue = sample->blue, steep = blue[BLUE_STEEP];
    const int64_t tinted = sample->traits[TRAIT_TINTED];
    const double unit = fraction(blue[BLUE_STEEP_UNSIGNED], steep);
    if (unit > 0.95)
        return fraction(steep, tinted) > 0.08;
    /* Filtering shortens some vectors, but the longest still have unit length when read rightly. */
    const bool longest_fit = unit > 0.15 && fraction(blue[BLUE_STEEP_SHORT], steep) > 0.97 &&
                             fraction(blue[BLUE_STEEP_TOO_LONG], steep) < 0.02;
    /* A looser fit is enough if it explains why the steepest vectors face away. */
    const struct fit fit = fit_of(sample, WICK_GAMMA_NONE);
    const bool explains_facing = unit > 0.35 && fit.facing > 0.25 && fit.facing < 0.85 &&
                                 fabs(fit.x) < 0.15 && fraction(blue[BLUE_NEAR_UNIT], tinted) < 0.8;
    return fraction(steep, tinted) > 0.12 && (longest_fit || explains_facing);
}

static enum map_class class_of_tinted(const struct sample_counts *sample, bool has_relief)
{
    const int64_t *traits = sample->traits;
    const bool in_disc = is_in_disc(sample);
    if (in_disc && fraction(traits[TRAIT_NO_BLUE], traits[TRAIT_TINTED]) > 0.99)
        return CLASS_TWO_CHANNEL;
    if (went_through(sample, WICK_GAMMA_LIGHTENED))
        return CLASS_LIGHTENED;
    if (went_through(sample, WICK_GAMMA_DARKENED))
        return CLASS_DARKENED;
    /* A drawing in one colour may have the right length by chance, but one in many will not. */
    const bool is_varied = variance_of(sample, 0) > 0.02 && variance_of(sample, 1) > 0.02;
    if (passes_for_normals(sample, has_relief) ||
        ((has_relief || is_varied) && is_z_unsigned(sample)))
        return CLASS_NORMALS;
    const bool centred = fit_of(sample, WICK_GAMMA_NONE).lean < 0.1;
    return in_disc && centred && has_relief ? CLASS_DATA_IN_BLUE : CLASS_COLOR;
}

static double tinted_fraction(const struct sample_counts *sample)
{
    const int64_t *traits = sample->traits;
    return fraction(traits[TRAIT_TINTED], traits[TRAIT_LIT] - traits[TRAIT_COLOR_KEY]);
}

static enum map_class class_of(const struct sample_counts *sample, bool has_relief)
{
    const int64_t *traits = sample->traits;
    if (fraction(traits[TRAIT_SWIZZLED], traits[TRAIT_PIXELS]) > 0.9 && is_translucent(sample))
        return CLASS_SWIZZLED;
    if (traits[TRAIT_VISIBLE] == 0)
        return CLASS_NORMALS;
    if (traits[TRAIT_NOT_BLACK] == 0)
        return CLASS_BLACK;
    /* Grey or white may be a background, but only behind something that has relief. */
    const enum map_class kind = class_of_tinted(sample, has_relief);
    if (tinted_fraction(sample) > 0.5 || (has_relief && kind != CLASS_COLOR))
        return kind;
    const int64_t colored = traits[TRAIT_TINTED] + traits[TRAIT_COLOR_KEY];
    return fraction(colored, traits[TRAIT_LIT]) < 0.05 ? CLASS_GRAY : CLASS_COLOR;
}

/* A map in world space has unit vectors of which many face away. Its red and green are no slopes.
 */
static bool holds_slopes(const struct sample_counts *sample, enum map_class kind)
{
    const struct fit fit = fit_of(sample, WICK_GAMMA_NONE);
    if (kind != CLASS_NORMALS)
        return class_repair(kind) != NULL;
    return fit.z > 0.15 && (fit.facing > 0.8 || fit.unit < 0.9);
}

static bool could_be(const struct sample_counts *sample, enum map_class kind,
                     wick_encoding encoding)
{
    const bool colored = kind == CLASS_COLOR && tinted_fraction(sample) > 0.9;
    switch (encoding) {
    case WICK_ENCODING_XYZ:
        return kind == CLASS_NORMALS || (colored && faces_viewer(sample));
    case WICK_ENCODING_XY:
        return kind == CLASS_NORMALS || kind == CLASS_TWO_CHANNEL || kind == CLASS_DATA_IN_BLUE ||
               (colored && is_in_disc(sample));
    default:
        return is_translucent(sample);
    }
}

/* Fills in what is known about blue, for a map whose red and green are X and Y. */
static void describe_blue(const struct sample_counts *sample, struct classification *result)
{
    const int64_t *blue = sample->blue, count = sample->traits[TRAIT_TINTED];
    const int64_t z = blue[BLUE_Z], rebuilt = blue[BLUE_REBUILT];
    const double length = mean_of(blue[BLUE_LENGTH], count);
    const double length_variance =
        covariance(blue[BLUE_LENGTH_SQUARED], blue[BLUE_LENGTH], blue[BLUE_LENGTH], count);
    const double z_variance = covariance(blue[BLUE_Z_SQUARED], z, z, count);
    const double rebuilt_variance = covariance(blue[BLUE_REBUILT_SQUARED], rebuilt, rebuilt, count);
    const double together = covariance(blue[BLUE_Z_TIMES_REBUILT], z, rebuilt, count);
    const double near_unit = fraction(blue[BLUE_NEAR_UNIT], count);

    result->z_is_unsigned = is_z_unsigned(sample);
    const double spread = sqrt(fmax(z_variance * rebuilt_variance, 0));
    const bool follows_slope = together > 0.6 * spread;
    /* Vectors that were scaled together vary less in length than they do in Z. */
    const bool is_one_length =
        near_unit < 0.02 && length < 0.85 &&
        (length_variance < 1e-4 ||
         (length_variance < 0.01 * length * length && length_variance < 0.8 * z_variance));
    /* Painted vectors have many lengths, but the longest come near 1 unless they were scaled. */
    const bool are_all_short = fraction(blue[BLUE_SHORT], count) > 0.95 &&
                               fraction(blue[BLUE_STEEP], count) > 0.2 && together > 0.5 * spread;
    if (count && !result->z_is_unsigned && (is_one_length || are_all_short))
        result->common_length = length;
    /* The sums ignore Z's sign, so dark blue that follows the slope is Z, but inverted. */
    const bool is_inverted_z = follows_slope && near_unit > 0.5;
    result->blue_is_data =
        (result->kind == CLASS_DATA_IN_BLUE && !is_inverted_z) ||
        (near_unit < 0.9 && z_variance > 1e-3 && !follows_slope && result->holds_slopes &&
         !result->z_is_unsigned && result->common_length == 0);
}

/* A rotation keeps unit length, and an offset does not: adding d to a component c of unit vectors
 * makes their squared length 1 + 2dc - dd, so d is half the slope of that line. */
static double offset_of(const struct sample_counts *sample, int axis)
{
    const int64_t *sums = sample->excess[axis], count = sums[EXCESS_PIXELS];
    const int64_t sum = sums[EXCESS_COMPONENT];
    const double variance = variance_of(sample, axis);
    if (count < 32 || variance < 0.002)
        return 0;
    const double d =
        covariance(sums[EXCESS_TIMES_COMPONENT], sums[EXCESS], sum, count) / (2 * variance);
    /* The mean squares of the excess as it is stored, and with the offset taken away. */
    const double before = mean_of(sums[EXCESS_SQUARED], count);
    const double bias = mean_of(sums[EXCESS], count) - d * (2 * mean_of(sum, count) - d);
    const double after = covariance(sums[EXCESS_SQUARED], sums[EXCESS], sums[EXCESS], count) -
                         4 * d * d * variance + bias * bias;
    if (after < 0.1 * before && after < 0.08 * 0.08)
        return fabs(d) > 0.15 ? d : 0;
    /* Filtered vectors never fit well, so there the offset must also account for the whole lean.
     * It always does under one flat blue, where a lean up or down may have been painted. */
    const int64_t *blue = sample->blue, tinted = sample->traits[TRAIT_TINTED];
    const double lean = mean_of(sample->fits[WICK_GAMMA_NONE][FIT_X + axis], tinted);
    const bool may_be_painted =
        axis == 1 && covariance(blue[BLUE_Z_SQUARED], blue[BLUE_Z], blue[BLUE_Z], tinted) < 1e-3;
    const bool is_lean = fmin(fabs(d), fabs(lean)) > 0.22 && d / lean > 0.75 && d / lean < 1.5;
    return is_lean && after < 1.1 * before && !may_be_painted ? d : 0;
}

/* Z keeps one sign, and a slope takes both. A map that merely leans never faces away as often. */
static const char *z_channel_of(const struct sample_counts *sample)
{
    const int64_t *sums = sample->fits[WICK_GAMMA_NONE], tinted = sample->traits[TRAIT_TINTED];
    const double blue_size = mean_of(sample->blue[BLUE_Z], tinted);
    const double x = mean_of(sums[FIT_X], tinted), y = mean_of(sums[FIT_Y], tinted);
    if (blue_size < 0.015 || fabs(mean_of(sums[FIT_Z], tinted)) > 0.7 * blue_size ||
        fmax(x, y) < 0.4)
        return NULL;
    return x > y ? "red" : "green";
}

/* The slopes of a whole sprite or tile cancel. A small image in which they do not may show only a
 * fold or a few brush strokes, which can pass for either direction of green. */
static bool may_be_piece(const struct normal_stats *stats)
{
    const struct sample_counts *sample = &stats->sample;
    const double spread = sqrt(fmax(variance_of(sample, 0) + variance_of(sample, 1), 0));
    return stats->is_small && fit_of(sample, WICK_GAMMA_NONE).lean > 0.003 + spread / 3;
}

struct classification classify(const struct normal_stats *stats)
{
    const struct sample_counts *sample = &stats->sample;
    const int64_t *sums = stats->pixels.sums, judged = sums[PIXELS_JUDGED];
    const wick_green green = green_of(sample);
    const enum map_class kind = class_of(sample, green != WICK_GREEN_UNKNOWN);
    const wick_gamma gamma = kind == CLASS_LIGHTENED  ? WICK_GAMMA_LIGHTENED
                             : kind == CLASS_DARKENED ? WICK_GAMMA_DARKENED
                                                      : WICK_GAMMA_NONE;
    struct classification result = {
        .kind = kind,
        .holds_slopes = holds_slopes(sample, kind),
        .may_be_rotated = may_be_rotated(sample->votes),
        .may_be_piece = kind == CLASS_NORMALS && may_be_piece(stats),
        .has_unit_vectors =
            (kind == CLASS_NORMALS || gamma != WICK_GAMMA_NONE) && fit_of(sample, gamma).unit > 0.9,
        .has_transparency = sample->traits[TRAIT_NOT_OPAQUE] > 0,
        .judged = judged,
        .non_unit = {sums[PIXELS_NON_UNIT]},
        .back_facing = {sums[PIXELS_BACK_FACING], stats->pixels.facing},
        .mean = {mean_of(sums[PIXELS_X], judged), mean_of(sums[PIXELS_Y], judged),
                 mean_of(sums[PIXELS_Z], judged)},
    };
    result.green = result.holds_slopes && !result.may_be_piece ? green : WICK_GREEN_UNKNOWN;
    if (kind == CLASS_NORMALS || kind == CLASS_DATA_IN_BLUE)
        describe_blue(sample, &result);
    if (kind == CLASS_NORMALS && !result.z_is_unsigned) {
        result.z_channel = z_channel_of(sample);
        for (int axis = 0; axis < 2; axis++)
            result.offsets[axis] = offset_of(sample, axis);
    }
    for (wick_encoding encoding = WICK_ENCODING_XYZ; encoding <= WICK_ENCODING_AG; encoding++)
        result.could_be[encoding] = could_be(sample, kind, encoding);
    return result;
}

static const struct {
    const char *description, *repair;
} classes[] = {
    [CLASS_NORMALS] = {"a normal map"},
    [CLASS_BLACK] = {"all black"},
    [CLASS_GRAY] = {"a grey image"},
    [CLASS_COLOR] = {"a colour image"},
    [CLASS_SWIZZLED] = {"swizzled, with X in alpha", "--from ag"},
    [CLASS_TWO_CHANNEL] = {"a two-channel map, with no Z in blue", "--from xy"},
    [CLASS_DATA_IN_BLUE] = {"a two-channel map, with other data in blue", "--from xy"},
    [CLASS_LIGHTENED] = {"lightened by an sRGB conversion (flat is near 188, not 128)",
                         "--undo-gamma lightened"},
    [CLASS_DARKENED] = {"darkened by an sRGB conversion (flat is near 55, not 128)",
                        "--undo-gamma darkened"},
};

const char *class_description(enum map_class kind)
{
    return classes[kind].description;
}

const char *class_repair(enum map_class kind)
{
    return classes[kind].repair;
}

void class_report(enum map_class kind, wick_status code, const char *name, const char *ending,
                  wick_report *report)
{
    if (class_repair(kind))
        report_add(report, code, WICK_REASON_OTHER, name, "is %s; `wick convert %s` repairs it%s",
                   class_description(kind), class_repair(kind), ending);
    else
        report_add(report, code, WICK_REASON_OTHER, name,
                   "is %s, not a normal map; `wick normal` makes one from a picture%s",
                   class_description(kind), ending);
}

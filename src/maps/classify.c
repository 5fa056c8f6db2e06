/* Weighing the statistics. Where they leave doubt, an image is taken for normals and its green
 * is unknown. */
#include "maps/normal_stats.h"

#include "base/report.h"

#include <math.h>

static double share(int64_t part, int64_t whole)
{
    return whole ? (double)part / (double)whole : 0;
}

static double mean_of(int64_t sum, int64_t count)
{
    return share(sum, count) / (double)COUNTS_ONE;
}

/* How well the tinted pixels pass for normals. */
struct fit {
    double unit, facing; /* shares */
    double lean, z;      /* of the mean: across the picture, and out of it */
};

static struct fit fit_of(const struct sample_counts *sample, wick_gamma undone)
{
    const int64_t *sums = sample->fits[undone], tinted = sample->signs[SIGN_TINTED];
    const double x = mean_of(sums[FIT_X], tinted), y = mean_of(sums[FIT_Y], tinted);
    return (struct fit){share(sums[FIT_UNIT], tinted), share(sums[FIT_FACING], tinted),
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

/* Pixels that were turned without their vectors, as in an atlas, vote for the wrong green. But they
 * leave curl under it, and as little or less when read as turned. Where hardly any is left either
 * way, as on an egg crate, the map is taken as it stands. */
static bool may_be_turned(const int64_t votes[VOTE_SUMS])
{
    const int64_t up = votes[VOTES_CURL_TURNED_UP], down = votes[VOTES_CURL_TURNED_DOWN];
    const int64_t all = (votes[VOTES_CURL_UP] + votes[VOTES_CURL_DOWN] + up + down) / 2;
    const int64_t curl = votes[votes[VOTES_TWIST] < 0 ? VOTES_CURL_UP : VOTES_CURL_DOWN];
    return share(curl, all) > 0.8 * share(up < down ? up : down, all) + 0.03;
}

/* A height field has no curl: its slope along x changes down the image just as its slope along y
 * changes across. So red's and green's changes are opposite where green is up, and alike where it
 * is down. Votes come in runs along an edge, and one that hides a step votes either way, so a lead
 * must be wide however many there are. Where many vectors are not of unit length the map has been
 * painted on or filtered, which bends whole runs, so it takes four times the votes. */
static wick_green green_of(const struct sample_counts *sample)
{
    const int64_t *votes = sample->votes, *signs = sample->signs;
    const double unit = share(sample->fits[WICK_GAMMA_NONE][FIT_UNIT], signs[SIGN_TINTED]);
    const double doubt = unit < 0.9 && faces_viewer(sample) ? 8 : 4;
    const double cast = (double)votes[VOTES_TWIST_CAST] / (double)COUNTS_ONE;
    const double lead = fabs(share(votes[VOTES_TWIST], votes[VOTES_TWIST_CAST]));
    if (cast < 1 || lead < 0.2 + doubt / sqrt(cast))
        return WICK_GREEN_UNKNOWN;
    if (may_be_turned(votes))
        return WICK_GREEN_UNKNOWN;
    return votes[VOTES_TWIST] < 0 ? WICK_GREEN_OPENGL : WICK_GREEN_DIRECTX;
}

static bool is_in_disc(const struct sample_counts *sample)
{
    return share(sample->signs[SIGN_IN_DISC], sample->signs[SIGN_TINTED]) > 0.9;
}

static bool is_translucent(const struct sample_counts *sample)
{
    return share(sample->signs[SIGN_TRANSLUCENT], sample->signs[SIGN_PIXELS]) > 0.7;
}

static bool went_through(const struct sample_counts *sample, wick_gamma gamma)
{
    const struct fit stored = fit_of(sample, WICK_GAMMA_NONE), undone = fit_of(sample, gamma);
    if (stored.unit > 0.8 || undone.lean > stored.lean)
        return false;
    if (undone.unit > 0.9 && undone.facing > 0.9 && undone.lean < undone.z && stored.unit < 0.3)
        return true;
    return is_level(undone) && (undone.z > 0.6 || undone.unit > 0.5) && stored.lean > 0.3;
}

static bool passes_for_normals(const struct sample_counts *sample, bool has_relief)
{
    const struct fit fit = fit_of(sample, WICK_GAMMA_NONE);
    /* A small piece of a painted map is neither level nor of unit length. */
    const bool blue_is_high = fit.z > 0.6 && is_in_disc(sample);
    return fit.unit > 0.9 || is_level(fit) || blue_is_high || (has_relief && faces_viewer(sample));
}

static enum map_class class_of_tinted(const struct sample_counts *sample, bool has_relief)
{
    const int64_t *signs = sample->signs;
    const bool in_disc = is_in_disc(sample);
    if (in_disc && share(signs[SIGN_NO_BLUE], signs[SIGN_TINTED]) > 0.99)
        return CLASS_TWO_CHANNEL;
    if (went_through(sample, WICK_GAMMA_LIGHTENED))
        return CLASS_LIGHTENED;
    if (went_through(sample, WICK_GAMMA_DARKENED))
        return CLASS_DARKENED;
    if (passes_for_normals(sample, has_relief))
        return CLASS_NORMALS;
    /* Blue may hold something else, such as occlusion. */
    const bool centred = fit_of(sample, WICK_GAMMA_NONE).lean < 0.1;
    return in_disc && centred && has_relief ? CLASS_TWO_CHANNEL : CLASS_COLOR;
}

static enum map_class class_of(const struct sample_counts *sample, bool has_relief)
{
    const int64_t *signs = sample->signs;
    if (share(signs[SIGN_SWIZZLED], signs[SIGN_PIXELS]) > 0.9 && is_translucent(sample))
        return CLASS_SWIZZLED;
    if (signs[SIGN_VISIBLE] == 0)
        return CLASS_NORMALS;
    if (signs[SIGN_NOT_BLACK] == 0)
        return CLASS_BLACK;
    /* Grey or white may be a background, but only if what stands on it has relief. */
    const double tinted = share(signs[SIGN_TINTED], signs[SIGN_LIT]);
    const enum map_class kind = class_of_tinted(sample, has_relief);
    if (tinted > 0.5 || (has_relief && kind != CLASS_COLOR))
        return kind;
    return tinted < 0.05 ? CLASS_GRAY : CLASS_COLOR;
}

/* In world space, red and green are not slopes. */
static bool holds_slopes(const struct sample_counts *sample, enum map_class kind)
{
    return kind == CLASS_NORMALS ? faces_viewer(sample) : class_repair(kind) != NULL;
}

static bool could_be(const struct sample_counts *sample, enum map_class kind,
                     wick_encoding encoding)
{
    const bool colored =
        kind == CLASS_COLOR && share(sample->signs[SIGN_TINTED], sample->signs[SIGN_LIT]) > 0.9;
    switch (encoding) {
    case WICK_ENCODING_XYZ:
        return kind == CLASS_NORMALS || (colored && faces_viewer(sample));
    case WICK_ENCODING_XY:
        return kind == CLASS_NORMALS || kind == CLASS_TWO_CHANNEL ||
               (colored && is_in_disc(sample));
    default:
        return is_translucent(sample);
    }
}

struct classification classify(const struct normal_stats *stats)
{
    const int64_t *sums = stats->pixels.sums, judged = sums[PIXELS_JUDGED];
    const wick_green green = green_of(&stats->sample);
    const enum map_class kind = class_of(&stats->sample, green != WICK_GREEN_UNKNOWN);
    const wick_gamma gamma = kind == CLASS_LIGHTENED  ? WICK_GAMMA_LIGHTENED
                             : kind == CLASS_DARKENED ? WICK_GAMMA_DARKENED
                                                      : WICK_GAMMA_NONE;
    struct classification classified = {
        .kind = kind,
        .green = holds_slopes(&stats->sample, kind) ? green : WICK_GREEN_UNKNOWN,
        .has_unit_vectors = (kind == CLASS_NORMALS || gamma != WICK_GAMMA_NONE) &&
                            fit_of(&stats->sample, gamma).unit > 0.9,
        .has_transparency = stats->sample.signs[SIGN_NOT_OPAQUE] > 0,
        .judged = judged,
        .non_unit = {sums[PIXELS_NON_UNIT], stats->pixels.length},
        .back_facing = {sums[PIXELS_BACK_FACING], stats->pixels.facing},
        .mean = {mean_of(sums[PIXELS_X], judged), mean_of(sums[PIXELS_Y], judged),
                 mean_of(sums[PIXELS_Z], judged)},
    };
    for (wick_encoding encoding = WICK_ENCODING_XYZ; encoding <= WICK_ENCODING_AG; encoding++)
        classified.could_be[encoding] = could_be(&stats->sample, kind, encoding);
    return classified;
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

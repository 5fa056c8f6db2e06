/* Weighing a survey's counts. Where they leave doubt, an image is taken for normals and its green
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
    return share(sum, count) / (double)TALLY_ONE;
}

/* How well the tinted pixels pass for normals. */
struct fit {
    double unit, facing; /* shares */
    double lean, z;      /* of the mean: across the picture, and out of it */
};

static struct fit fit_of(const struct sample_tally *sample, wick_gamma undone)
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

static bool faces_viewer(const struct sample_tally *sample)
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
static wick_green green_of(const struct sample_tally *sample)
{
    const int64_t *votes = sample->votes, *signs = sample->signs;
    const double unit = share(sample->fits[WICK_GAMMA_NONE][FIT_UNIT], signs[SIGN_TINTED]);
    const double doubt = unit < 0.9 && faces_viewer(sample) ? 8 : 4;
    const double cast = (double)votes[VOTES_TWIST_CAST] / (double)TALLY_ONE;
    const double lead = fabs(share(votes[VOTES_TWIST], votes[VOTES_TWIST_CAST]));
    if (cast < 1 || lead < 0.2 + doubt / sqrt(cast))
        return WICK_GREEN_UNKNOWN;
    if (may_be_turned(votes))
        return WICK_GREEN_UNKNOWN;
    return votes[VOTES_TWIST] < 0 ? WICK_GREEN_OPENGL : WICK_GREEN_DIRECTX;
}

static bool is_in_disc(const struct sample_tally *sample)
{
    return share(sample->signs[SIGN_IN_DISC], sample->signs[SIGN_TINTED]) > 0.9;
}

static bool is_translucent(const struct sample_tally *sample)
{
    return share(sample->signs[SIGN_TRANSLUCENT], sample->signs[SIGN_PIXELS]) > 0.7;
}

static bool went_through(const struct sample_tally *sample, wick_gamma gamma)
{
    const struct fit stored = fit_of(sample, WICK_GAMMA_NONE), undone = fit_of(sample, gamma);
    if (stored.unit > 0.8 || undone.lean > stored.lean)
        return false;
    if (undone.unit > 0.9 && undone.facing > 0.9 && undone.lean < undone.z && stored.unit < 0.3)
        return true;
    return is_level(undone) && (undone.z > 0.6 || undone.unit > 0.5) && stored.lean > 0.3;
}

static bool passes_for_normals(const struct sample_tally *sample, bool has_relief)
{
    const struct fit fit = fit_of(sample, WICK_GAMMA_NONE);
    /* A small piece of a painted map is neither level nor of unit length. */
    const bool blue_is_high = fit.z > 0.6 && is_in_disc(sample);
    return fit.unit > 0.9 || is_level(fit) || blue_is_high || (has_relief && faces_viewer(sample));
}

static enum map_look look_of_tinted(const struct sample_tally *sample, bool has_relief)
{
    const int64_t *signs = sample->signs;
    const bool in_disc = is_in_disc(sample);
    if (in_disc && share(signs[SIGN_NO_BLUE], signs[SIGN_TINTED]) > 0.99)
        return LOOK_TWO_CHANNEL;
    if (went_through(sample, WICK_GAMMA_LIGHTENED))
        return LOOK_LIGHTENED;
    if (went_through(sample, WICK_GAMMA_DARKENED))
        return LOOK_DARKENED;
    if (passes_for_normals(sample, has_relief))
        return LOOK_NORMALS;
    /* Blue may hold something else, such as occlusion. */
    const bool centred = fit_of(sample, WICK_GAMMA_NONE).lean < 0.1;
    return in_disc && centred && has_relief ? LOOK_TWO_CHANNEL : LOOK_COLOR;
}

static enum map_look look_of(const struct sample_tally *sample, bool has_relief)
{
    const int64_t *signs = sample->signs;
    if (share(signs[SIGN_SWIZZLED], signs[SIGN_PIXELS]) > 0.9 && is_translucent(sample))
        return LOOK_SWIZZLED;
    if (signs[SIGN_VISIBLE] == 0)
        return LOOK_NORMALS;
    if (signs[SIGN_NOT_BLACK] == 0)
        return LOOK_BLACK;
    /* Grey or white may be a background, but only if what stands on it has relief. */
    const double tinted = share(signs[SIGN_TINTED], signs[SIGN_LIT]);
    const enum map_look look = look_of_tinted(sample, has_relief);
    if (tinted > 0.5 || (has_relief && look != LOOK_COLOR))
        return look;
    return tinted < 0.05 ? LOOK_GRAY : LOOK_COLOR;
}

/* In world space, red and green are not slopes. */
static bool holds_slopes(const struct sample_tally *sample, enum map_look look)
{
    return look == LOOK_NORMALS ? faces_viewer(sample) : look_repair(look) != NULL;
}

static bool could_be(const struct sample_tally *sample, enum map_look look, wick_encoding encoding)
{
    const bool colored =
        look == LOOK_COLOR && share(sample->signs[SIGN_TINTED], sample->signs[SIGN_LIT]) > 0.9;
    switch (encoding) {
    case WICK_ENCODING_XYZ:
        return look == LOOK_NORMALS || (colored && faces_viewer(sample));
    case WICK_ENCODING_XY:
        return look == LOOK_NORMALS || look == LOOK_TWO_CHANNEL || (colored && is_in_disc(sample));
    default:
        return is_translucent(sample);
    }
}

struct verdict survey_verdict(const struct survey *survey)
{
    const int64_t *sums = survey->pixels.sums, judged = sums[PIXELS_JUDGED];
    const wick_green green = green_of(&survey->sample);
    const enum map_look look = look_of(&survey->sample, green != WICK_GREEN_UNKNOWN);
    const wick_gamma gamma = look == LOOK_LIGHTENED  ? WICK_GAMMA_LIGHTENED
                             : look == LOOK_DARKENED ? WICK_GAMMA_DARKENED
                                                     : WICK_GAMMA_NONE;
    struct verdict verdict = {
        .look = look,
        .green = holds_slopes(&survey->sample, look) ? green : WICK_GREEN_UNKNOWN,
        .has_unit_vectors = (look == LOOK_NORMALS || gamma != WICK_GAMMA_NONE) &&
                            fit_of(&survey->sample, gamma).unit > 0.9,
        .has_transparency = survey->sample.signs[SIGN_NOT_OPAQUE] > 0,
        .judged = judged,
        .non_unit = {sums[PIXELS_NON_UNIT], survey->pixels.length},
        .back_facing = {sums[PIXELS_BACK_FACING], survey->pixels.facing},
        .mean = {mean_of(sums[PIXELS_X], judged), mean_of(sums[PIXELS_Y], judged),
                 mean_of(sums[PIXELS_Z], judged)},
    };
    for (wick_encoding encoding = WICK_ENCODING_XYZ; encoding <= WICK_ENCODING_AG; encoding++)
        verdict.could_be[encoding] = could_be(&survey->sample, look, encoding);
    return verdict;
}

static const struct {
    const char *description, *repair;
} looks[] = {
    [LOOK_NORMALS] = {"a normal map"},
    [LOOK_BLACK] = {"all black"},
    [LOOK_GRAY] = {"a grey image"},
    [LOOK_COLOR] = {"a colour image"},
    [LOOK_SWIZZLED] = {"swizzled, with X in alpha", "--from ag"},
    [LOOK_TWO_CHANNEL] = {"a two-channel map, with no Z in blue", "--from xy"},
    [LOOK_LIGHTENED] = {"lightened by an sRGB conversion (flat is near 188, not 128)",
                        "--undo-gamma lightened"},
    [LOOK_DARKENED] = {"darkened by an sRGB conversion (flat is near 55, not 128)",
                       "--undo-gamma darkened"},
};

const char *look_description(enum map_look look)
{
    return looks[look].description;
}

const char *look_repair(enum map_look look)
{
    return looks[look].repair;
}

void look_report(enum map_look look, wick_status code, const char *name, const char *ending,
                 wick_report *report)
{
    if (look_repair(look))
        report_add(report, code, WICK_REASON_OTHER, name, "is %s; `wick convert %s` repairs it%s",
                   look_description(look), look_repair(look), ending);
    else
        report_add(report, code, WICK_REASON_OTHER, name,
                   "is %s, not a normal map; `wick normal` makes one from a picture%s",
                   look_description(look), ending);
}

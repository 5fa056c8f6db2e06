#include "check/compare/images.h"

#include "base/maths.h"
#include "base/rect.h"
#include "check/compare/pixels.h"
#include "check/findings.h"
#include "codec/image.h"
#include "job/source.h"

#include <float.h>
#include <math.h>

/* A GIF counts in hundredths of a second, so one animation may run this far apart in two formats.
 */
static const double most_drift_ms = 10;

static const struct finding differs = {WICK_RULE_DIFFERENCE, true};

struct frames_compared {
    int count, first; /* of the frames that differ */
    struct difference in_first;
};

static bool is_in_degrees(const struct asset *asset)
{
    return asset_is(asset, WICK_KIND_NORMAL) ||
           asset_is(asset->relations.partner, WICK_KIND_NORMAL);
}

static struct distance allowed_for(const struct asset *asset, double tolerance)
{
    return (struct distance){
        (float)(tolerance * 257),
        is_in_degrees(asset) ? (float)(2 * maths_sine(fmin(tolerance, 180) / 720)) : 0};
}

/* With no tolerance, even normal maps are compared by their samples. Their angle is measured too,
 * since that is the figure to give as a tolerance. */
static float widest_chord(const struct asset *asset, const wick_view views[2])
{
    const struct distance any_angle = {INFINITY, FLT_MIN};
    return compare_pixels(asset->context, views[0], views[1], any_angle, (wick_view){0})
        .worst.chord;
}

static void compare_timing(struct asset *asset, const struct timeline *a, const struct timeline *b)
{
    const char *other = asset->relations.partner->path;
    if (a->frame_count != b->frame_count) {
        finding_add(asset, differs, "it has %d frame%s, but %s has %d", a->frame_count,
                    a->frame_count == 1 ? "" : "s", other, b->frame_count);
        return;
    }
    if (a->frame_count == 1 || !a->durations || !b->durations)
        return;
    if (a->plays != b->plays)
        finding_add(asset, differs,
                    "its number of plays is %d, but that of %s is %d (0 is for ever)", a->plays,
                    other, b->plays);
    double ends[2] = {0};
    for (int frame = 0; frame < a->frame_count; frame++) {
        ends[0] += a->durations[frame];
        ends[1] += b->durations[frame];
        if (fabs(ends[0] - ends[1]) > most_drift_ms) {
            finding_add(asset, differs, "frame %d ends after %.0f ms, but in %s after %.0f ms",
                        frame, ends[0], other, ends[1]);
            return;
        }
    }
}

/* Adds "2 levels" or "1.5 degrees", with a point in every locale. */
static void add_amount(char *text, size_t size, double amount, const char *unit)
{
    const int hundredths = (int)fmax(round(amount * 100), 1);
    text_append(text, size, "%s%d", *text ? " and " : "", hundredths / 100);
    if (hundredths % 100)
        text_append(text, size, ".%02d", hundredths % 100);
    text_append(text, size, " %s%s", unit, hundredths == 100 ? "" : "s");
}

static void report_pixels(struct asset *asset, struct frames_compared found, int frames,
                          int64_t area)
{
    const struct difference first = found.in_first;
    char amount[64] = "", others[64] = "", place[64] = "";
    if (first.worst.chord > 0)
        add_amount(amount, sizeof amount, asin(fmin(first.worst.chord / 2, 1)) * 180 / asin(1),
                   "degree");
    if (first.worst.samples > 0)
        add_amount(amount, sizeof amount, first.worst.samples / 257, "level");
    TEXT_APPEND(place, "%s", place_of_pixel(first.x, first.y).text);
    if (frames > 1) {
        TEXT_APPEND(place, " of frame %d", found.first);
        TEXT_APPEND(others, "; %d of the %d frames differ", found.count, frames);
    }
    finding_add(asset, (struct finding){differs.rule, true, {.place = place}},
                "it differs from %s in %lld of %lld pixels, by up to %s%s",
                asset->relations.partner->path, (long long)first.count, (long long)area, amount,
                others);
}

static wick_status write_diff(struct asset *asset, const wick_view views[2],
                              struct distance allowed, const char *path, wick_report *report)
{
    wick_image *image;
    wick_status status = image_allocate(asset->context, views->width, views->height, WICK_RGB8,
                                        path, &image, report);
    if (status != WICK_OK)
        return status;
    compare_pixels(asset->context, views[0], views[1], allowed, wick_image_view(image));
    status = wick_image_write(asset->context, wick_image_view(image), wick_to_file(path), report);
    wick_image_free(image);
    return status;
}

/* The picture of the differences shows the first frame that has any. */
static wick_status compare_frames(struct asset *asset, const struct image_pair *pair,
                                  struct source *const sources[2], int frames, wick_report *report)
{
    const struct distance allowed = allowed_for(asset, pair->options->tolerance);
    struct frames_compared found = {0};
    wick_view views[2] = {{0}};
    wick_status status = WICK_OK;
    for (int frame = 0; frame < frames && status == WICK_OK; frame++) {
        source_set_frame(sources[0], frame);
        source_set_frame(sources[1], frame);
        if ((status = sources_read_whole(sources, 2, views, report)) != WICK_OK)
            return status;
        const struct difference difference =
            compare_pixels(asset->context, views[0], views[1], allowed, (wick_view){0});
        const bool is_first = difference.count && !found.count++;
        if (is_first)
            found = (struct frames_compared){1, frame, difference};
        if (is_first && is_in_degrees(asset) && allowed.chord == 0)
            found.in_first.worst.chord = widest_chord(asset, views);
        if (pair->diff &&
            (is_first || (pair->always_writes_diff && !found.count && frame == frames - 1)))
            status = write_diff(asset, views, allowed, pair->diff, report);
    }
    if (found.count)
        report_pixels(asset, found, frames, (int64_t)views->width * views->height);
    return status;
}

static wick_status compare_sources(struct asset *asset, const struct image_pair *pair,
                                   struct source *const sources[2], wick_report *report)
{
    const struct image_info *a = source_info(sources[0]), *b = source_info(sources[1]);
    if (a->width != b->width || a->height != b->height) {
        finding_add(asset, differs, "it is %dx%d, but %s is %dx%d", a->width, a->height,
                    asset->relations.partner->path, b->width, b->height);
        return WICK_OK;
    }
    const struct timeline *first = source_timeline(sources[0]),
                          *second = source_timeline(sources[1]);
    compare_timing(asset, first, second);
    return compare_frames(asset, pair, sources, min_int(first->frame_count, second->frame_count),
                          report);
}

void compare_images(struct asset *asset, const struct image_pair *pair)
{
    struct source *sources[2] = {0};
    wick_report report = {0};
    wick_status status = WICK_OK;
    for (int i = 0; i < 2 && status == WICK_OK; i++)
        status =
            source_open_map(asset->context, pair->sources[i], EVERY_LAYER, &sources[i], &report);
    if (status == WICK_OK)
        status = compare_sources(asset, pair, sources, &report);
    source_close(sources[0]);
    source_close(sources[1]);
    findings_from_report(asset, WICK_RULE_UNREADABLE, status, &report, false);
}

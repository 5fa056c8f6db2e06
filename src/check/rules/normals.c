/* The rules for normal maps. */
#include "base/memory.h"
#include "base/rect.h"
#include "base/view.h"
#include "check/asset.h"
#include "check/repair.h"
#include "check/rules/measure.h"
#include "kernel/pixels/pixel.h"
#include "maps/normal_stats.h"

#include <math.h>
#include <string.h>

/* Published maps are often a little off, and must pass. */
static const double most_back_facing = 0.015, most_lean = 0.2;
static const double most_alpha_mismatch = 0.01;

static const char *const green_descriptions[] = {
    [WICK_GREEN_OPENGL] = "up (OpenGL)", [WICK_GREEN_DIRECTX] = "down (DirectX)"};

static wick_green opposite_of(wick_green green)
{
    return green == WICK_GREEN_OPENGL ? WICK_GREEN_DIRECTX : WICK_GREEN_OPENGL;
}

static wick_green expected_green(const struct asset *asset)
{
    if (asset->settings.expect_green)
        return asset->settings.expect_green;
    for (wick_green green = WICK_GREEN_OPENGL; green <= WICK_GREEN_DIRECTX; green++)
        if (asset->scene_by_green[green])
            return green;
    return asset->named_green ? asset->named_green : WICK_GREEN_OPENGL;
}

/* ---- What is no normal map ---- */

/* NULL if there is none, or it is unreadable, which is its own finding. */
static wick_image *read_relative(struct asset *asset, const struct asset *relative)
{
    wick_image *image = NULL;
    const wick_status status =
        relative ? wick_image_read(asset->context, relative->path, &image, NULL) : WICK_OK;
    if (status == WICK_ERROR_MEMORY || status == WICK_CANCELLED)
        asset->status = status;
    return image;
}

static bool is_copy_of(struct asset *asset, wick_view view, const struct asset *relative)
{
    wick_image *image = read_relative(asset, relative != asset ? relative : NULL);
    const bool is_copy = image && measure_is_same(asset->context, view, wick_image_view(image));
    wick_image_free(image);
    return is_copy;
}

/* Beside a door_s.png in colour, door_n.png is likely to face north. */
static bool south_is_art(struct asset *asset)
{
    wick_image *image = read_relative(asset, asset->south);
    const bool is_art =
        image &&
        classify_view(asset->context, wick_image_view(image), STATS_QUICK).kind == CLASS_COLOR;
    wick_image_free(image);
    return is_art;
}

static const char *repair_by_making(struct asset *asset, wick_view view, enum map_class kind,
                                    struct repair *repair)
{
    const char *options = expected_green(asset) == WICK_GREEN_DIRECTX ? "--flip-green" : "";
    asset->may_be_art = asset->may_be_art && !is_copy_of(asset, view, asset->partner) &&
                        !is_copy_of(asset, view, asset->height);
    if (asset->kinds != KIND_BIT(WICK_KIND_NORMAL))
        return NULL;
    if (kind != CLASS_GRAY && asset->partner)
        return repair_from_art(repair, asset, asset->partner->path, options);
    return kind == CLASS_BLACK ? NULL : repair_from_art(repair, asset, asset->path, options);
}

static void report_class(struct asset *asset, wick_view view, enum map_class kind)
{
    const bool is_doubted = !asset->is_declared && (asset->is_doubted || south_is_art(asset));
    const bool is_called_for = asset->is_declared || (asset->partner && !is_doubted);
    const char *undoing = class_repair(kind), *what = class_description(kind);
    const char *way_out = "; if it is art, rename it or --exclude it";
    struct finding_frame frame = {WICK_RULE_NOT_A_NORMAL_MAP, is_called_for, .conversion = undoing};
    asset->seems_art = !is_called_for && (!undoing || asset->may_be_art);
    if (undoing) {
        if (kind == CLASS_LIGHTENED || kind == CLASS_DARKENED) {
            frame.rule = WICK_RULE_GAMMA;
            frame.is_error = !(is_doubted && asset->may_be_art);
        }
        if (asset->may_be_art)
            asset_find(asset, frame, "it seems to be %s, which `wick convert %s` undoes%s", what,
                       undoing, way_out);
        else if (frame.rule == WICK_RULE_GAMMA)
            asset_find(asset, frame, "the normals were %s; export them as raw data if you can",
                       what);
        else
            asset_find(asset, frame, "the map is %s", what);
    } else if (is_called_for) {
        struct repair repair;
        frame.repair = repair_by_making(asset, view, kind, &repair);
        asset_find(asset, frame,
                   "a normal map is called for, but this is %s; export it again, or make one with "
                   "`wick normal`%s",
                   what, asset->is_declared ? "" : way_out);
    } else {
        asset_find(asset, frame, "the name says normal map, but this is %s%s", what, way_out);
    }
}

/* ---- Faults in normals ---- */

static void check_green(struct asset *asset)
{
    if (!asset->green)
        return;
    const wick_green other = opposite_of(asset->green), expected = expected_green(asset);
    const struct asset *scene = asset->scene_by_green[other];
    const char *found = green_descriptions[asset->green], *wanted = green_descriptions[other];
    struct finding_frame frame = {WICK_RULE_GREEN_DIRECTION, asset->settings.expect_green == other};
    if (expected == other)
        frame.conversion = asset->needs_force           ? "--flip-green"
                           : other == WICK_GREEN_OPENGL ? "--to-green opengl"
                                                        : "--to-green directx";
    if (scene && !frame.is_error)
        asset_find(asset, frame, "green runs %s, but %s reads it as %s; change its flip_green%s",
                   found, scene->path, wanted, frame.conversion ? ", or flip the map" : "");
    else if (expected == other)
        asset_find(asset, frame, "green runs %s, but %s %s", found,
                   frame.is_error       ? "it must run"
                   : asset->named_green ? "the name says"
                                        : "without --expect-green it is taken to run",
                   wanted);
}

/* Engines normalise, so lengths matter only where they show that the whole map was stored wrongly.
 */
static void check_lengths(struct asset *asset, const struct classification *classified)
{
    struct finding_frame frame = {WICK_RULE_NON_UNIT};
    if (classified->z_is_unsigned) {
        frame.conversion = "--rebuild-z";
        asset_find(asset, frame, "blue holds Z as 0..1 instead of -1..1, so slopes look too steep");
    } else if (classified->common_length > 0) {
        frame.conversion = "--normalize";
        asset_find(asset, frame,
                   "every normal is scaled to %d%% of unit length, so the relief is too flat in "
                   "an engine that rebuilds Z",
                   (int)(classified->common_length * 100 + 0.5));
    }
}

static bool faces_away(const struct classification *classified)
{
    return !classified->blue_is_data && !classified->z_is_unsigned &&
           (double)classified->back_facing.count > most_back_facing * (double)classified->judged;
}

static void check_facing(struct asset *asset, const struct classification *classified)
{
    const struct offenders *offenders = &classified->back_facing;
    const struct place place = place_of_pixel(offenders->worst.x, offenders->worst.y);
    if (faces_away(classified))
        asset_find(
            asset,
            (struct finding_frame){
                WICK_RULE_BACK_FACING, false, {.place = place.text}, .conversion = "--rebuild-z"},
            "%lld of %lld normals face away from the viewer, so no light reaches them",
            (long long)offenders->count, (long long)classified->judged);
}

/* The slopes of a large, whole surface cancel. Those of a few pixels, or of a shape that is cut out
 * of one, need not, and the rougher it is the more they may leave over. */
static double allowed_lean(const struct classification *classified)
{
    const wick_vector mean = classified->mean;
    const double spread = sqrt(fmax(1 - mean.x * mean.x - mean.y * mean.y - mean.z * mean.z, 0));
    const double by_chance = 4 / sqrt((double)classified->judged + 1);
    return most_lean + spread * (by_chance + (classified->has_transparency ? 0.4 : 0));
}

static bool is_tilted(const struct classification *classified)
{
    const wick_vector mean = classified->mean;
    return sqrt(mean.x * mean.x + mean.y * mean.y) > allowed_lean(classified);
}

static void check_tilt(struct asset *asset, const struct classification *classified)
{
    const wick_vector mean = classified->mean;
    if (!is_tilted(classified))
        return;
    asset_find(asset, (struct finding_frame){WICK_RULE_TILTED},
               "the mean of %lld normals leans, with red at %d and green at %d where 128 is level, "
               "so light from one side is brighter; look for a colour correction in the export",
               (long long)classified->judged, (int)(mean.x * 127.5 + 128),
               (int)(mean.y * 127.5 + 128));
}

/* ---- The classification ---- */

static bool is_sound(const struct classification *classified)
{
    return classified->kind == CLASS_NORMALS &&
           classified->non_unit.count * 5 <= classified->judged && !faces_away(classified) &&
           !is_tilted(classified);
}

/* Copies `view` to `cut`, hiding what `color` hides and what lies `rim` pixels from that. */
static void cut_out(wick_context *context, wick_view view, wick_view color, int rim, wick_view cut)
{
    const struct pixel_kernels *pixel = KERNELS(context, pixel);
    float red[SPAN], green[SPAN], blue[SPAN], alpha[SPAN], shown[SPAN];
    memset(cut.pixels, 0, (size_t)cut.height * view_row_bytes(cut));
    for (int y = rim; y < view.height - rim; y++) {
        for (int x = rim; x < view.width - rim; x += SPAN) {
            const int count = min_int(view.width - rim - x, SPAN);
            pixel->load(view.format, view_at(view, x, y), count,
                        (float *[]){red, green, blue, alpha});
            for (int near = 0; near < (rim ? 9 : 1); near++) {
                const uint8_t *at =
                    view_at(color, x + (near % 3 - 1) * rim, y + (near / 3 - 1) * rim);
                pixel->load(color.format, at, count, (float *[]){[ALPHA] = shown});
                KERNELS(context, inspect)->weigh(alpha, shown, count);
            }
            pixel->store(cut.format, view_at(cut, x, y), count,
                         (const float *[]){red, green, blue, alpha});
        }
    }
}

static void judge_within(struct asset *asset, wick_view view, wick_view color,
                         struct classification *classified)
{
    wick_view cut =
        view_packed(NULL, view.width, view.height, format_of(4, format_depth(view.format)));
    if (!(cut.pixels = memory_get(asset->context, (size_t)cut.height, view_row_bytes(cut)))) {
        asset->status = WICK_ERROR_MEMORY;
        return;
    }
    /* JPEG bleeds a background into the pixels beside it. */
    const int widest_rim = format_has_alpha(view.format) ? 0 : 2;
    for (int rim = 0; rim <= widest_rim && !is_sound(classified); rim++) {
        cut_out(asset->context, view, color, rim, cut);
        const struct classification shown = classify_view(asset->context, cut, STATS_FULL);
        /* Too little may be left inside a rim to prove anything. */
        if (shown.kind == CLASS_NORMALS &&
            (rim ? shown.judged >= 100 && is_sound(&shown) : shown.judged > 0)) {
            asset->needs_force |= classified->kind != CLASS_NORMALS;
            *classified = shown;
        }
    }
    memory_free(asset->context, cut.pixels);
}

/* A map may stand on any background where its colour map is transparent. */
static void judge_what_shows(struct asset *asset, wick_view view, struct classification *classified)
{
    wick_image *image = read_relative(asset, asset->partner);
    const wick_view color = wick_image_view(image);
    if (image && color.width == view.width && color.height == view.height &&
        measure_silhouette(asset->context, color))
        judge_within(asset, view, color, classified);
    wick_image_free(image);
}

/* Blue water or grey smoke can have the colours of a map, but not its slopes or its lengths. */
static bool is_beyond_art(wick_context *context, wick_view view,
                          const struct classification *classified)
{
    if (classified->kind != CLASS_SWIZZLED)
        return classified->green || classified->has_unit_vectors;
    struct normal_stats stats =
        normal_stats_start(context, (wick_size){view.width, view.height}, STATS_QUICK);
    stats.encoding = WICK_ENCODING_AG;
    normal_stats_add(&stats, view, 0, 0, view.height);
    return classify(&stats).green;
}

void check_normals(struct asset *asset, wick_view view)
{
    struct classification classified = classify_view(asset->context, view, STATS_FULL);
    if (!is_sound(&classified) && classified.kind != CLASS_SWIZZLED)
        judge_what_shows(asset, view, &classified);
    asset->green = classified.green;
    asset->holds_normals = classified.kind == CLASS_NORMALS || classified.blue_is_data;
    asset->needs_force |= classified.kind == CLASS_DATA_IN_BLUE;
    asset->may_be_art = !asset->is_declared && !is_beyond_art(asset->context, view, &classified) &&
                        !measure_is_plain(view);
    if (!asset->holds_normals) {
        report_class(asset, view, classified.kind);
        return;
    }
    check_green(asset);
    check_lengths(asset, &classified);
    check_facing(asset, &classified);
    check_tilt(asset, &classified);
}

/* Soft edges may differ; a pixel counts only where one is nearly solid and the other nearly clear.
 */
void check_silhouettes(struct asset *asset, wick_view normals, wick_view color)
{
    static const struct bounds solid = {0.7f, 1}, clear = {0, 0.3f};
    const struct condition hole[] = {{color, ALPHA, solid}, {normals, ALPHA, clear}};
    const struct condition spill[] = {{color, ALPHA, clear}, {normals, ALPHA, solid}};
    const struct matches holes = measure_matches(asset->context, hole, 2);
    const struct matches spills = measure_matches(asset->context, spill, 2);
    const int64_t art = measure_matches(asset->context, hole, 1).count;
    const int64_t differing = holes.count + spills.count;
    if ((double)differing <= most_alpha_mismatch * (double)art)
        return;
    const struct matches *shown = holes.count ? &holes : &spills;
    const struct place place = place_of_pixel(shown->x, shown->y);
    asset_find(
        asset, (struct finding_frame){WICK_RULE_ALPHA_MISMATCH, false, {.place = place.text}},
        "the silhouette differs from that of %s in %lld pixels; if the art has changed, make "
        "the map again, as with `wick normal`",
        asset->partner->path, (long long)differing);
}

/* The rules for normal maps. */
#include "check/asset.h"
#include "check/measure.h"
#include "check/repair.h"
#include "maps/survey.h"

#include <math.h>

/* Published maps are often a little off, and must pass. */
static const double most_non_unit = 0.2, most_back_facing = 0.002, most_lean = 0.2;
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

/* Replaces the file, so it is offered only where the file is surely not meant as art. */
static const char *repair_by_making(const struct asset *asset, enum map_look look,
                                    struct repair *repair)
{
    const char *options = expected_green(asset) == WICK_GREEN_DIRECTX ? "--flip-green" : "";
    if (!asset->is_surely_normals)
        return NULL;
    if (look != LOOK_GRAY && asset->partner && asset->partner != asset)
        return repair_from_art(repair, asset->partner->path, options, asset->path);
    const bool has_other_use = asset->kinds != KIND_BIT(WICK_KIND_NORMAL);
    return look == LOOK_BLACK || has_other_use
               ? NULL
               : repair_in_place(repair, "normal", asset->path, "%s", options);
}

static void report_look(struct asset *asset, enum map_look look)
{
    struct repair repair;
    const char *undoing = look_repair(look);
    const char *command = undoing ? repair_in_place(&repair, "convert", asset->path, "%s", undoing)
                                  : repair_by_making(asset, look, &repair);
    if (look == LOOK_LIGHTENED || look == LOOK_DARKENED) {
        asset_find(asset, (struct finding_frame){WICK_RULE_GAMMA, true, .repair = command},
                   "the normals were %s; export them as raw data if you can",
                   look_description(look));
        return;
    }
    const struct finding_frame frame = {WICK_RULE_NOT_A_NORMAL_MAP, asset->is_surely_normals,
                                        .repair = command};
    if (undoing)
        asset_find(asset, frame, "the map is %s", look_description(look));
    else if (asset->is_surely_normals)
        asset_find(asset, frame,
                   "a normal map is called for, but this is %s; export it again, or "
                   "replace it with a made one",
                   look_description(look));
    else
        asset_find(asset, frame,
                   "the name says normal map, but this is %s; if it is art, rename "
                   "it or give it \"as\": \"color\" in --config",
                   look_description(look));
}

static void check_green(struct asset *asset)
{
    if (!asset->green)
        return;
    const wick_green other = opposite_of(asset->green), expected = expected_green(asset);
    const struct asset *scene = asset->scene_by_green[other];
    const char *found = green_descriptions[asset->green], *wanted = green_descriptions[other];
    struct repair repair;
    struct finding_frame frame = {WICK_RULE_GREEN_DIRECTION, asset->settings.expect_green == other};
    if (expected == other)
        frame.repair = repair_in_place(&repair, "convert", asset->path, "--to-green %s",
                                       wick_green_names[other]);
    if (scene && !frame.is_error)
        asset_find(asset, frame, "green runs %s, but %s reads it as %s; change its flip_green%s",
                   found, scene->path, wanted, frame.repair ? ", or flip the map" : "");
    else if (expected == other)
        asset_find(asset, frame, "green runs %s, but %s %s", found,
                   frame.is_error       ? "it must run"
                   : asset->named_green ? "the name says"
                                        : "without --expect-green it is taken to run",
                   wanted);
}

static void check_offenders(struct asset *asset, const struct verdict *verdict, wick_rule rule)
{
    const bool of_length = rule == WICK_RULE_NON_UNIT;
    const struct offenders *offenders = of_length ? &verdict->non_unit : &verdict->back_facing;
    const double most = of_length ? most_non_unit : most_back_facing;
    if ((double)offenders->count <= most * (double)verdict->judged)
        return;
    struct repair repair;
    const struct place place = place_of_pixel(offenders->worst.x, offenders->worst.y);
    const struct finding_frame frame = {rule,
                                        false,
                                        {.place = place.text},
                                        repair_in_place(&repair, "convert", asset->path,
                                                        of_length ? "--normalize" : "--rebuild-z")};
    asset_find(asset, frame,
               of_length
                   ? "%lld of %lld normals are more than 10%% off unit length, this one by %d%%"
                   : "%lld of %lld normals face away from the viewer, this one with Z at -%d%%",
               (long long)offenders->count, (long long)verdict->judged,
               (int)(offenders->worst.excess * 100 + 0.5f));
}

/* The slopes of a large, whole surface cancel. Those of a few pixels, or of a shape that is cut out
 * of one, need not, and the rougher it is the more they may leave over. */
static double allowed_lean(const struct verdict *verdict)
{
    const wick_vector mean = verdict->mean;
    const double spread = sqrt(fmax(1 - mean.x * mean.x - mean.y * mean.y - mean.z * mean.z, 0));
    const double by_chance = 4 / sqrt((double)verdict->judged + 1);
    return most_lean + spread * (by_chance + (verdict->has_transparency ? 0.4 : 0));
}

static void check_tilt(struct asset *asset, const struct verdict *verdict)
{
    const wick_vector mean = verdict->mean;
    if (sqrt(mean.x * mean.x + mean.y * mean.y) <= allowed_lean(verdict))
        return;
    asset_find(asset, (struct finding_frame){WICK_RULE_TILTED},
               "the mean of %lld normals leans, with red at %d and green at %d where 128 is level, "
               "so light from one side is brighter; look for a colour correction in the export",
               (long long)verdict->judged, (int)(mean.x * 127.5 + 128),
               (int)(mean.y * 127.5 + 128));
}

void check_normals(struct asset *asset, wick_view view)
{
    const struct verdict verdict = survey_view(asset->context, view, SURVEY_FULL);
    asset->green = verdict.green;
    asset->holds_normals = verdict.look == LOOK_NORMALS;
    if (!asset->holds_normals) {
        asset->seems_art = !asset->is_surely_normals && !look_repair(verdict.look);
        report_look(asset, verdict.look);
        return;
    }
    check_green(asset);
    check_offenders(asset, &verdict, WICK_RULE_NON_UNIT);
    check_offenders(asset, &verdict, WICK_RULE_BACK_FACING);
    check_tilt(asset, &verdict);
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

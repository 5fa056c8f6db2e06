/* A check from start to end: find the files, read the scenes, read the images, and compare them. */
#include "base/view.h"
#include "check/discovery/engine.h"
#include "check/discovery/sets.h"
#include "check/discovery/walk.h"
#include "check/fix.h"
#include "check/reports/baseline.h"
#include "check/rules/rules.h"
#include "check/run.h"

static bool is_to_be_read(const struct asset *asset)
{
    return asset->scope > SCOPE_LISTED && asset->content == CONTENT_UNKNOWN;
}

/* Scenes and import files come first, since they say what each image is. */
static void describe_step(struct asset *asset, void *data)
{
    (void)data;
    if (is_to_be_read(asset) && asset_is(asset, WICK_KIND_SCENE))
        check_scene_file(asset);
    else if (asset->content == CONTENT_UNKNOWN)
        engine_read_import(asset);
}

static void image_step(struct asset *asset, void *data)
{
    (void)data;
    if (is_to_be_read(asset))
        check_image_file(asset);
}

static void pair_step(struct asset *asset, void *data)
{
    (void)data;
    check_pair(asset);
}

wick_status wick_check(wick_context *context, const char *const *paths, size_t path_count,
                       const wick_check_options *options, wick_check_result **result,
                       wick_report *report)
{
    static const wick_check_options defaults;
    struct run *run;
    struct baseline baseline;
    options = options ? options : &defaults;
    wick_status status = run_begin(context, options, &run, report);
    if (status == WICK_OK)
        status = baseline_load(&run->inventory.arena, options->baseline, &baseline, report);
    if (status == WICK_OK) {
        struct inventory *inventory = &run->inventory;
        inventory_gather(inventory, paths, path_count);
        run_each(run, describe_step, NULL, false);
        sets_link(inventory);
        run_each(run, image_step, NULL, true);
        if (add_green_companions(inventory))
            run_each(run, image_step, NULL, false);
        run->result.assumed_directx = check_greens(inventory);
        check_sizes(inventory);
        run_each(run, pair_step, NULL, false);
        for (size_t i = 0; i < inventory->count; i++)
            run->result.known += baseline_apply(&baseline, inventory->assets[i]);
        if (options->fix)
            fix_findings(inventory, report);
    }
    return run_end(run, status, result, report);
}

wick_status wick_check_view(wick_context *context, wick_view view, const char *name,
                            const wick_check_settings *settings, wick_check_result **result,
                            wick_report *report)
{
    const wick_check_options options = {settings ? *settings : (wick_check_settings){0}};
    struct run *run;
    wick_status status = run_begin(context, &options, &run, report);
    if (status == WICK_OK && view.format == WICK_RGB_FLOAT)
        status = report_fault(report, WICK_ERROR_USAGE, name, "holds vectors, and is no image");
    if (status == WICK_OK)
        status = view_validate(view, name, report);
    struct asset *asset = NULL;
    if (status == WICK_OK && (asset = inventory_add(&run->inventory, name, options.settings))) {
        asset->scope = SCOPE_NAMED;
        asset->conversion.is_impossible = true;
        check_pixels(asset, view);
        check_greens(&run->inventory);
    }
    return run_end(run, status, result, report);
}

/* A check from start to end: gather the files, read the scenes, read the images, compare. */
#include "base/context.h"
#include "base/view.h"
#include "check/discovery/inventory.h"

#include <string.h>

struct check {
    wick_check_result result; /* first, so that the caller's pointer leads back here */
    struct inventory inventory;
};

struct sweep {
    struct inventory *inventory;
    void (*examine)(struct asset *asset);
    struct progress progress;
};

static void examine_one(void *data, int index, int slot)
{
    (void)slot;
    struct sweep *sweep = data;
    struct asset *asset = sweep->inventory->assets[index];
    if (!wick_context_cancelled(asset->context))
        sweep->examine(asset);
    progress_step(&sweep->progress);
}

static void examine_all(struct inventory *inventory, void (*examine)(struct asset *asset),
                        bool takes_long)
{
    wick_context *context = inventory->arena.context;
    struct sweep sweep = {inventory, examine};
    if (inventory->status != WICK_OK)
        return;
    progress_begin(&sweep.progress, context, takes_long ? inventory->count : 0);
    parallel_for(context, (int)inventory->count, examine_one, &sweep);
    progress_end(&sweep.progress);
    if (wick_context_cancelled(context))
        inventory->status = WICK_CANCELLED;
}

static void examine_json(struct asset *asset)
{
    if (asset->is_json && !asset->is_done)
        check_scene_file(asset);
}

static void examine_image(struct asset *asset)
{
    if (!asset->is_json && !asset->is_done)
        check_image_file(asset);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp((*(struct asset *const *)a)->path, (*(struct asset *const *)b)->path);
}

static wick_checked_file summarise(const struct asset *asset, wick_check_result *result)
{
    wick_checked_file file = {asset->path, (wick_kind)__builtin_ctz(asset->kinds), asset->green,
                              .findings = asset->findings, asset->finding_count};
    for (size_t i = 0; i < file.finding_count; i++) {
        ++*(file.findings[i].is_error ? &result->errors : &result->warnings);
        file.failed |= file.findings[i].is_error || asset->settings.strict;
    }
    result->failed |= file.failed;
    return file;
}

static wick_status conclude(struct check *check)
{
    struct inventory *inventory = &check->inventory;
    wick_check_result *result = &check->result;
    wick_checked_file *files = arena_get(&inventory->arena, inventory->count, sizeof *files);
    if (inventory->status != WICK_OK || !files)
        return files ? inventory->status : WICK_ERROR_MEMORY;
    *result = (wick_check_result){files, .passed_over = inventory->passed_over};
    inventory_sort(inventory, compare_paths);
    for (size_t i = 0; i < inventory->count; i++) {
        struct asset *asset = inventory->assets[i];
        asset_conclude(asset);
        if (asset->status != WICK_OK)
            return asset->status;
        if (asset->is_asked_for)
            files[result->file_count++] = summarise(asset, result);
        else
            result->passed_over += asset->is_json;
    }
    result->failed |= !result->file_count;
    return WICK_OK;
}

static wick_status begin(wick_context *context, const wick_check_options *options,
                         struct check **check, wick_report *report)
{
    *check = memory_zeroed(context, 1, sizeof **check);
    if (!*check)
        return report_no_memory(report, NULL);
    struct inventory *inventory = &(*check)->inventory;
    inventory->arena.context = context;
    return config_load(&inventory->arena, options, &inventory->config, report);
}

static wick_status end(struct check *check, wick_status status, wick_check_result **result,
                       wick_report *report)
{
    if (status == WICK_OK && (status = conclude(check)) == WICK_ERROR_MEMORY)
        report_no_memory(report, NULL);
    *result = status == WICK_OK ? &check->result : NULL;
    if (status != WICK_OK && check)
        wick_check_result_free(&check->result);
    return status;
}

wick_status wick_check(wick_context *context, const char *const *paths, size_t path_count,
                       const wick_check_options *options, wick_check_result **result,
                       wick_report *report)
{
    static const wick_check_options defaults;
    struct check *check;
    const wick_status status = begin(context, options ? options : &defaults, &check, report);
    if (status == WICK_OK) {
        struct inventory *inventory = &check->inventory;
        inventory_gather(inventory, paths, path_count);
        examine_all(inventory, examine_json, false);
        sets_link(inventory);
        examine_all(inventory, examine_image, true);
        sets_check_sizes(inventory);
        examine_all(inventory, check_with_partner, false);
    }
    return end(check, status, result, report);
}

wick_status wick_check_view(wick_context *context, wick_view view, const char *name,
                            const wick_check_settings *settings, wick_check_result **result,
                            wick_report *report)
{
    const wick_check_options options = {settings ? *settings : (wick_check_settings){0}};
    struct check *check;
    wick_status status = begin(context, &options, &check, report);
    if (status == WICK_OK && view.format == WICK_RGB_FLOAT)
        status = report_fault(report, WICK_ERROR_USAGE, name, "holds vectors, and is no image");
    if (status == WICK_OK)
        status = view_validate(view, name, report);
    struct asset *asset = NULL;
    if (status == WICK_OK && (asset = inventory_add(&check->inventory, name, options.settings))) {
        asset->is_asked_for = true;
        check_pixels(asset, view);
    }
    return end(check, status, result, report);
}

void wick_check_result_free(wick_check_result *result)
{
    struct check *check = (struct check *)result;
    if (!check)
        return;
    inventory_free(&check->inventory);
    memory_free(check->inventory.arena.context, check);
}

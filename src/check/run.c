#include "check/run.h"

#include "base/context.h"
#include "check/findings.h"

#include <string.h>

wick_status run_begin(wick_context *context, const wick_check_options *options, struct run **run,
                      wick_report *report)
{
    *run = memory_zeroed(context, 1, sizeof **run);
    if (!*run)
        return report_no_memory(report, NULL);
    struct inventory *inventory = &(*run)->inventory;
    inventory->arena.context = context;
    return config_load(&inventory->arena, options, &inventory->config, report);
}

struct pass {
    struct inventory *inventory;
    void (*step)(struct asset *asset, void *data);
    void *data;
    struct progress progress;
};

static void take_step(void *data, int index, int slot)
{
    (void)slot;
    struct pass *pass = data;
    struct asset *asset = pass->inventory->assets[index];
    if (!wick_context_cancelled(asset->context))
        pass->step(asset, pass->data);
    progress_step(&pass->progress);
}

void run_each(struct run *run, void (*step)(struct asset *asset, void *data), void *data,
              bool shows_progress)
{
    struct inventory *inventory = &run->inventory;
    wick_context *context = inventory->arena.context;
    struct pass pass = {inventory, step, data};
    if (inventory->status != WICK_OK)
        return;
    progress_begin(&pass.progress, context, shows_progress ? inventory->count : 0);
    parallel_for(context, (int)inventory->count, take_step, &pass);
    progress_end(&pass.progress);
    if (wick_context_cancelled(context))
        inventory->status = WICK_CANCELLED;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp((*(struct asset *const *)a)->path, (*(struct asset *const *)b)->path);
}

static wick_checked_file summarise(const struct asset *asset, wick_check_result *result)
{
    const wick_kind kind = asset->content == CONTENT_ART
                               ? WICK_KIND_COLOR
                               : (wick_kind)__builtin_ctz(asset->role.kinds);
    wick_checked_file file = {asset->path, kind, asset->measures.green, .findings = asset->findings,
                              asset->finding_count};
    for (size_t i = 0; i < file.finding_count; i++) {
        const wick_finding *finding = &file.findings[i];
        ++*(finding->is_fixed   ? &result->fixed
            : finding->is_error ? &result->errors
                                : &result->warnings);
        file.failed |= !finding->is_fixed && (finding->is_error || asset->settings.strict);
    }
    result->failed |= file.failed;
    return file;
}

static wick_status build_result(struct run *run)
{
    struct inventory *inventory = &run->inventory;
    wick_check_result *result = &run->result;
    wick_checked_file *files = arena_get(&inventory->arena, inventory->count, sizeof *files);
    const char **unsupported = arena_get(&inventory->arena, inventory->count, sizeof *unsupported);
    if (inventory->status != WICK_OK || !files || !unsupported)
        return inventory->status != WICK_OK ? inventory->status : WICK_ERROR_MEMORY;
    result->unsupported = unsupported;
    result->files = files;
    result->passed_over = inventory->skipped;
    inventory_sort(inventory, compare_paths);
    for (size_t i = 0; i < inventory->count; i++) {
        struct asset *asset = inventory->assets[i];
        findings_finish(asset, &inventory->arena);
        if (asset->status != WICK_OK)
            return asset->status;
        if (asset->scope < SCOPE_FOUND)
            continue;
        if (asset->content == CONTENT_UNSUPPORTED)
            unsupported[result->unsupported_count++] = asset->path;
        if (asset->content == CONTENT_FOREIGN || asset->content == CONTENT_UNSUPPORTED)
            result->passed_over++;
        else
            files[result->file_count++] = summarise(asset, result);
    }
    result->failed |= !result->file_count;
    return WICK_OK;
}

wick_status run_end(struct run *run, wick_status status, wick_check_result **result,
                    wick_report *report)
{
    if (status == WICK_OK && (status = build_result(run)) == WICK_ERROR_MEMORY)
        report_no_memory(report, NULL);
    *result = status == WICK_OK ? &run->result : NULL;
    if (status != WICK_OK && run)
        wick_check_result_free(&run->result);
    return status;
}

void wick_check_result_free(wick_check_result *result)
{
    struct run *run = (struct run *)result;
    if (!run)
        return;
    inventory_free(&run->inventory);
    memory_free(run->inventory.arena.context, run);
}

#include "check/fix.h"

#include "base/report.h"
#include "check/repair.h"

static wick_finding *fixable_finding(const struct asset *asset)
{
    for (size_t i = 0; i < asset->finding_count; i++)
        if (asset->findings[i].repair && repair_is_in_place(asset, asset->findings[i].repair))
            return &asset->findings[i];
    return NULL;
}

/* Links can give one file several names, and a second flip would undo the first. */
static bool is_fixed_under_another_name(const struct inventory *inventory, size_t index)
{
    const uint64_t version = inventory->assets[index]->conversion.version;
    for (size_t i = 0; i < index; i++) {
        const struct asset *other = inventory->assets[i];
        if (other->conversion.version == version && fixable_finding(other) &&
            fixable_finding(other)->is_fixed)
            return true;
    }
    return false;
}

static bool flip_green(struct asset *asset, wick_report *report)
{
    wick_convert_options options = wick_convert_defaults();
    options.flip_green = options.force = true;
    const wick_sink sink = {asset->path, .in_place = asset->conversion.version};
    wick_report faults = {0};
    const wick_status status =
        wick_convert(asset->context, wick_from_file(asset->path), &options, sink, &faults);
    asset_note_status(asset, status);
    if (status != WICK_OK && faults.count)
        report_warning(report, WICK_REASON_OTHER, asset->path, "was not fixed: %s",
                       faults.faults[faults.count - 1].message);
    wick_report_clear(&faults);
    return status == WICK_OK;
}

void fix_findings(struct inventory *inventory, wick_report *report)
{
    for (size_t i = 0; i < inventory->count && inventory->status == WICK_OK; i++) {
        struct asset *asset = inventory->assets[i];
        wick_finding *finding = fixable_finding(asset);
        if (!finding || asset->status != WICK_OK)
            continue;
        const bool has_changed =
            file_version(system_file_facts(asset->path)) != asset->conversion.version;
        finding->is_fixed =
            (has_changed && is_fixed_under_another_name(inventory, i)) || flip_green(asset, report);
    }
}

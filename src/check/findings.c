#include "check/findings.h"

#include "check/repair.h"

#include <string.h>

const char *const wick_rule_names[] = {
    "unreadable", "scene",           "size-mismatch",  "not-a-normal-map",
    "gamma",      "green-direction", "non-unit",       "back-facing",
    "tilted",     "color-profile",   "alpha-mismatch", "stencil",
    "gloss",      "banding",         "seam",           "dimensions",
    "light",      "orientation",     "srgb-import",    "difference",
    NULL};

struct place place_of_pixel(int x, int y)
{
    struct place place;
    snprintf(place.text, sizeof place.text, "pixel %d,%d", x, y);
    return place;
}

/* The mentions, the place and the message share one block, in that order, because rules run in
 * parallel and cannot use the check's arena. */
static bool keep_finding(struct asset *asset, struct finding finding, const wick_fault *fault)
{
    const size_t mention_bytes = fault->mention_count * sizeof *fault->mentions;
    const size_t place_bytes = strlen(fault->place) + 1, message_bytes = strlen(fault->message) + 1;
    wick_finding *findings = memory_grow(asset->context, asset->findings, &asset->finding_capacity,
                                         asset->finding_count + 1, sizeof *findings);
    if (!findings)
        return false;
    asset->findings = findings;
    char *block = memory_get(asset->context, mention_bytes + place_bytes + message_bytes, 1);
    if (!block)
        return false;
    findings[asset->finding_count++] = (wick_finding){
        .rule = finding.rule,
        .is_error = finding.is_error,
        .place = memcpy(block + mention_bytes, fault->place, place_bytes),
        .line = fault->line,
        .column = fault->column,
        .message = memcpy(block + mention_bytes + place_bytes, fault->message, message_bytes),
        .repair = finding.repair,
        .mentions = memcpy(block, fault->mentions, mention_bytes),
        .mention_count = fault->mention_count};
    return true;
}

/* Until findings_finish, `repair` holds only the rule's flags. */
void finding_add(struct asset *asset, struct finding finding, const char *format, ...)
{
    if (!asset_wants(asset, finding.rule))
        return;
    if (asset->settings.severity[finding.rule])
        finding.is_error = asset->settings.severity[finding.rule] == WICK_CHECK_ERROR;
    wick_report formatted = {0};
    va_list arguments;
    va_start(arguments, format);
    report_add_at(&formatted, WICK_OK, WICK_REASON_OTHER, finding.where, format, arguments);
    va_end(arguments);
    if (!formatted.count || !keep_finding(asset, finding, formatted.faults))
        asset->status = WICK_ERROR_MEMORY;
    wick_report_clear(&formatted);
}

void finding_remove(struct asset *asset, size_t index)
{
    wick_finding *finding = &asset->findings[index];
    memory_free(asset->context, (void *)finding->mentions);
    memmove(finding, finding + 1, (--asset->finding_count - index) * sizeof *finding);
}

static void add_fault(struct asset *asset, wick_rule rule, const wick_fault *fault,
                      bool may_be_no_scene)
{
    struct finding finding = {fault->reason == WICK_REASON_SIZE_MISMATCH ? WICK_RULE_SIZE_MISMATCH
                                                                         : rule,
                              fault->severity == WICK_SEVERITY_ERROR,
                              {.place = fault->place}};
    asset_note_status(asset, fault->code);
    const bool is_own = !*fault->file || strcmp(fault->file, asset->path) == 0;
    const char *file = is_own ? "" : fault->file;
    char after_file[32] = "";
    if (is_own)
        finding.where = (struct location){NULL, fault->place, fault->line, fault->column};
    else
        snprintf(after_file, sizeof after_file, fault->line ? ":%d: " : ": ", fault->line);
    finding_add(asset, finding,
                may_be_no_scene ? "%s%s%s (if this is no scene, `exclude` it)" : "%s%s%s", file,
                after_file, fault->message);
}

void findings_from_report(struct asset *asset, wick_rule rule, wick_status status,
                          wick_report *report, bool may_be_no_scene)
{
    asset_note_status(asset, status);
    /* A failure with no fault means that memory ran out for the message. It must not pass. */
    if (status != WICK_OK && status != WICK_CANCELLED && !report->count)
        asset->status = WICK_ERROR_MEMORY;
    for (size_t i = 0; i < report->count; i++)
        add_fault(asset, rule, &report->faults[i], may_be_no_scene && i == 0);
    wick_report_clear(report);
}

void findings_finish(struct asset *asset, struct arena *arena)
{
    for (size_t i = 0; i < asset->finding_count; i++)
        if (asset->findings[i].repair)
            repair_add_flags(asset, asset->findings[i].repair);
    for (size_t i = 0; i < asset->finding_count; i++) {
        struct repair repair;
        const char **command = &asset->findings[i].repair;
        *command =
            *command ? arena_format(arena, "%s", repair_command(asset, *command, &repair)) : "";
        if (!*command)
            asset->status = WICK_ERROR_MEMORY;
    }
}

void findings_free(struct asset *asset)
{
    for (size_t i = 0; i < asset->finding_count; i++)
        memory_free(asset->context, (void *)asset->findings[i].mentions);
    memory_free(asset->context, asset->findings);
}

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

/* Until findings_finish, `repair` holds only the rule's flags. The place and the message share one
 * block, because rules run in parallel and cannot use the check's arena. */
void finding_add(struct asset *asset, struct finding finding, const char *format, ...)
{
    if (!asset_wants(asset, finding.rule))
        return;
    if (asset->settings.severity[finding.rule])
        finding.is_error = asset->settings.severity[finding.rule] == WICK_CHECK_ERROR;
    const char *place = finding.where.place ? finding.where.place : "";
    const size_t place_bytes = strlen(place) + 1;
    va_list arguments;
    va_start(arguments, format);
    const size_t message_bytes = text_formatted_bytes(format, arguments);
    wick_finding *findings = memory_grow(asset->context, asset->findings, &asset->finding_capacity,
                                         asset->finding_count + 1, sizeof *findings);
    asset->findings = findings ? findings : asset->findings;
    char *strings = findings ? memory_get(asset->context, place_bytes + message_bytes, 1) : NULL;
    if (strings) {
        vsnprintf(strings + place_bytes, message_bytes, format, arguments);
        findings[asset->finding_count++] = (wick_finding){
            finding.rule,       finding.is_error,     memcpy(strings, place, place_bytes),
            finding.where.line, finding.where.column, strings + place_bytes,
            finding.repair};
    } else {
        asset->status = WICK_ERROR_MEMORY;
    }
    va_end(arguments);
}

void finding_remove(struct asset *asset, size_t index)
{
    wick_finding *finding = &asset->findings[index];
    memory_free(asset->context, (void *)finding->place);
    memmove(finding, finding + 1, (--asset->finding_count - index) * sizeof *finding);
}

static void add_fault(struct asset *asset, wick_rule rule, const wick_fault *fault,
                      const char *hint)
{
    struct finding finding = {fault->reason == WICK_REASON_SIZE_MISMATCH ? WICK_RULE_SIZE_MISMATCH
                                                                         : rule,
                              fault->severity == WICK_SEVERITY_ERROR,
                              {.place = fault->place}};
    asset_note_status(asset, fault->code);
    if (!*fault->file || strcmp(fault->file, asset->path) == 0) {
        finding.where = (struct location){NULL, fault->place, fault->line, fault->column};
        finding_add(asset, finding, "%s%s", fault->message, hint);
    } else if (fault->line) {
        finding_add(asset, finding, "%s:%d: %s%s", fault->file, fault->line, fault->message, hint);
    } else {
        finding_add(asset, finding, "%s: %s%s", fault->file, fault->message, hint);
    }
}

void findings_from_report(struct asset *asset, wick_rule rule, wick_status status,
                          wick_report *report, const char *hint)
{
    asset_note_status(asset, status);
    /* A failure with no fault means that memory ran out for the message. It must not pass. */
    if (status != WICK_OK && status != WICK_CANCELLED && !report->count)
        asset->status = WICK_ERROR_MEMORY;
    for (size_t i = 0; i < report->count; i++)
        add_fault(asset, rule, &report->faults[i], hint && i == 0 ? hint : "");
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
        memory_free(asset->context, (void *)asset->findings[i].place);
    memory_free(asset->context, asset->findings);
}

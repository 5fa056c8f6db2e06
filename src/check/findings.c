#include "base/memory.h"
#include "check/asset.h"
#include "check/repair.h"
#include "codec/decoder.h"
#include "job/source.h"

#include <string.h>

const char *const wick_rule_names[] = {"unreadable",     "scene",
                                       "size-mismatch",  "not-a-normal-map",
                                       "gamma",          "green-direction",
                                       "non-unit",       "back-facing",
                                       "tilted",         "color-profile",
                                       "alpha-mismatch", "stencil",
                                       "gloss",          "banding",
                                       "seam",           "dimensions",
                                       "light",          NULL};

struct place place_of_pixel(int x, int y)
{
    struct place place;
    snprintf(place.text, sizeof place.text, "pixel %d,%d", x, y);
    return place;
}

/* A PNG is converted in place, one fault at a time. Any other file is converted once, to a PNG, so
 * its options are gathered for asset_conclude, and the result is NULL. */
static const char *repair_by_converting(struct asset *asset, const char *options,
                                        struct repair *repair)
{
    if (text_ends_with(asset->path, ".png"))
        return repair_in_place(repair, asset, "convert", "%s%s",
                               asset->needs_force ? "--force " : "", options);
    if (*options)
        TEXT_APPEND(asset->conversions, " %s", options);
    return NULL;
}

void asset_conclude(struct asset *asset)
{
    struct repair repair;
    for (size_t i = 0; i < asset->finding_count; i++) {
        if (asset->findings[i].repair)
            continue;
        if (!asset->conversion)
            asset->conversion = memory_format(asset->context, "%s", repair_beside(&repair, asset));
        if (!(asset->findings[i].repair = asset->conversion))
            asset->status = WICK_ERROR_MEMORY;
    }
}

/* A finding's three strings share one block, which starts with the place. */
void asset_find(struct asset *asset, struct finding_frame frame, const char *format, ...)
{
    if (!asset_wants(asset, frame.rule))
        return;
    const char *place = frame.where.place ? frame.where.place : "";
    struct repair made;
    const char *repair = frame.conversion ? repair_by_converting(asset, frame.conversion, &made)
                         : frame.repair   ? frame.repair
                                          : "";
    const size_t place_bytes = strlen(place) + 1, repair_bytes = repair ? strlen(repair) + 1 : 0;
    va_list arguments;
    va_start(arguments, format);
    const size_t message_bytes = text_formatted_bytes(format, arguments);
    wick_finding *findings = memory_grow(asset->context, asset->findings, &asset->finding_capacity,
                                         asset->finding_count + 1, sizeof *findings);
    char *strings = NULL;
    if (findings) {
        asset->findings = findings;
        strings = memory_get(asset->context, place_bytes + repair_bytes + message_bytes, 1);
    }
    if (strings) {
        char *message = strings + place_bytes + repair_bytes;
        vsnprintf(message, message_bytes, format, arguments);
        findings[asset->finding_count++] =
            (wick_finding){frame.rule,
                           frame.is_error,
                           memcpy(strings, place, place_bytes),
                           frame.where.line,
                           frame.where.column,
                           message,
                           repair ? memcpy(strings + place_bytes, repair, repair_bytes) : NULL};
    } else {
        asset->status = WICK_ERROR_MEMORY;
    }
    va_end(arguments);
}

void asset_find_faults(struct asset *asset, wick_rule rule, wick_status status, wick_report *report)
{
    if (status == WICK_ERROR_MEMORY || status == WICK_CANCELLED)
        asset->status = status;
    else if (status != WICK_OK && !report->count) /* a failure must never pass for want of words */
        asset->status = WICK_ERROR_MEMORY;
    for (size_t i = 0; i < report->count; i++) {
        const wick_fault *fault = &report->faults[i];
        if (fault->reason == WICK_REASON_FIRST_FRAME_ONLY) {
            asset->is_animated = true;
            continue;
        }
        const bool elsewhere = *fault->file && strcmp(fault->file, asset->path) != 0;
        const bool of_size = fault->reason == WICK_REASON_SIZE_MISMATCH;
        struct finding_frame frame = {of_size ? WICK_RULE_SIZE_MISMATCH : rule,
                                      fault->severity == WICK_SEVERITY_ERROR,
                                      {.place = fault->place}};
        char line[16] = "";
        if (!elsewhere)
            frame.where = (struct location){NULL, fault->place, fault->line, fault->column};
        else if (fault->line)
            snprintf(line, sizeof line, ":%d", fault->line);
        if (fault->code == WICK_ERROR_MEMORY)
            asset->status = WICK_ERROR_MEMORY;
        asset_find(asset, frame, "%s%s%s%s%s", elsewhere ? fault->file : "", line,
                   elsewhere ? ": " : "", fault->message, asset->hint ? asset->hint : "");
        asset->hint = NULL;
    }
    wick_report_clear(report);
}

void asset_free(struct asset *asset)
{
    for (size_t i = 0; i < asset->finding_count; i++)
        memory_free(asset->context, (void *)asset->findings[i].place);
    memory_free(asset->context, asset->findings);
    memory_free(asset->context, asset->conversion);
    for (int map = 0; map < WICK_MAP_COUNT; map++)
        memory_free(asset->context, asset->scene_maps[map]);
}

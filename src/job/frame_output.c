#include "job/frame_output.h"

#include "base/rect.h"
#include "base/report.h"

const wick_field wick_frame_fields[] = {FRAME_FIELDS(wick_output_options), {0}};

static const char *take_frame(const char *text, int *frame)
{
    for (*frame = 0; text_is_digit(*text) && *frame <= WICK_MAX_FRAMES; text++)
        *frame = *frame * 10 + *text - '0';
    return text;
}

const char *frame_range_parse(const char *text, void *range)
{
    wick_range parsed = {0};
    const char *colon = take_frame(text, &parsed.first);
    if (*colon != ':' || *take_frame(colon + 1, &parsed.end) ||
        (colon[1] && parsed.end <= parsed.first))
        return "A:B, for the frames from A up to but not including B";
    *(wick_range *)range = parsed;
    return NULL;
}

static const char *misuse_of(wick_sink sink)
{
    const wick_output_options *options = &sink.options;
    const wick_range range = options->range;
    if ((options->has_frame && options->frame < 0) || range.first < 0 || options->columns < 0 ||
        (range.end && range.end <= range.first))
        return "frames and columns cannot be negative, and a range cannot be empty";
    if (options->has_frame && (range.first || range.end))
        return "give `frame` or `range`, not both";
    if (options->has_frame && options->sheet)
        return "`frame` makes one picture and `sheet` many; give only one of them";
    if (options->columns && !options->sheet)
        return "`columns` lays out a sheet; give `sheet` too";
    if (options->sheet && sink.numbered)
        return "a sheet is one file, so its name takes no frame number";
    if (sink.in_place && (picks_frames(options) || options->sheet))
        return "`in_place` keeps every frame as a frame, so it takes no `frame`, `range` or "
               "`sheet`";
    return NULL;
}

wick_status frame_output_validate(wick_sink sink, wick_report *report)
{
    return report_misuse(report, misuse_of(sink));
}

wick_status frame_output_choose(wick_sink sink, int frame_count, bool animated, const char *owner,
                                struct frame_output *output, wick_report *report)
{
    const wick_output_options *options = &sink.options;
    const wick_status status = frame_output_validate(sink, report);
    if (status != WICK_OK)
        return status;
    const int first = options->has_frame ? options->frame : options->range.first;
    const int end = options->range.end ? options->range.end : frame_count;
    const int last = options->has_frame ? first : max_int(first, end - 1);
    if (last >= frame_count && !animated)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "there is no frame %d: %s is still, so it has only frame 0", last,
                            owner);
    if (last >= frame_count)
        return report_fault(report, WICK_ERROR_USAGE, NULL,
                            "there is no frame %d: %s has frames 0 to %d", last, owner,
                            frame_count - 1);
    *output = (struct frame_output){OUTPUT_STILL, first, last - first + 1};
    if (sink.numbered)
        output->kind = OUTPUT_NUMBERED;
    else if (options->sheet)
        output->kind = OUTPUT_SHEET;
    else if (animated && !options->has_frame)
        output->kind = OUTPUT_ANIMATION;
    return WICK_OK;
}

wick_status frame_output_sink(wick_sink sink, int frame, char path[WICK_PATH_BYTES],
                              wick_sink *numbered, wick_report *report)
{
    *numbered = sink;
    if (!sink.numbered)
        return WICK_OK;
    wick_pattern pattern = *sink.numbered;
    pattern.numbered = true;
    pattern.number = frame;
    numbered->path = path;
    numbered->numbered = NULL;
    return wick_pattern_expand(pattern, path, report);
}

/* Which frames a sink asks for, and what kind of output they make. */
#ifndef JOB_FRAME_OUTPUT_H
#define JOB_FRAME_OUTPUT_H

#include "wick.h"

enum output_kind {
    OUTPUT_STILL,
    OUTPUT_ANIMATION,
    OUTPUT_NUMBERED, /* one file for each frame */
    OUTPUT_SHEET
};

struct frame_output {
    enum output_kind kind;
    int first, count;
};

/* The rows of a field table, for any struct that has these four members. */
#define FRAME_FIELDS(owner)                                                                        \
    WICK_FIELD(INTEGER, owner, frame, "write only this frame, counted from 0",                     \
               .max = WICK_MAX_FRAMES - 1, .optional = true),                                      \
        WICK_FIELD(CUSTOM, owner, range, "write frames A up to, not including, B",                 \
                   .value_name = "A:B", .parse = frame_range_parse),                               \
        WICK_FIELD(FLAG, owner, sheet, "write a sprite sheet, and its JSON beside it"),            \
        WICK_FIELD(INTEGER, owner, columns, "frames across the sheet (default: near square)",      \
                   .min = 1, .max = WICK_MAX_SIDE, .optional = true)

const char *frame_range_parse(const char *text, void *range);

static inline bool picks_frames(const wick_output_options *options)
{
    return options->has_frame || options->range.first || options->range.end;
}

/* Refuses options that contradict each other. */
wick_status frame_output_validate(wick_sink sink, wick_report *report);
/* Also refuses a frame past `frame_count`, saying that `owner`, such as "the scene", lacks it. */
wick_status frame_output_choose(wick_sink sink, int frame_count, bool animated, const char *owner,
                                struct frame_output *output, wick_report *report);
/* The sink for one frame's file, which may borrow `path`. It is `sink` unless that is numbered. */
wick_status frame_output_sink(wick_sink sink, int frame, char path[WICK_PATH_BYTES],
                              wick_sink *numbered, wick_report *report);

#endif

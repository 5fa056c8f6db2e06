/* Computes each frame of a sheet as if it were a picture of its own. A rotated frame is turned
 * upright and back by moving its pixels only, so its normals stay those of the upright sprite. */
#ifndef JOB_SHEET_JOB_H
#define JOB_SHEET_JOB_H

#include "document/atlas.h"

enum {
    SHEET_MAX_INPUTS = WICK_MAP_COUNT
};

/* One frame, upright. The views have one size, and last only for the call. */
struct sheet_cell {
    int index; /* in the atlas */
    const struct atlas_frame *frame;
    wick_rect window; /* the part of the untrimmed sprite that the views show */
    wick_view inputs[SHEET_MAX_INPUTS];
    wick_view output;
};

struct sheet_job {
    const struct atlas *atlas;
    wick_view inputs[SHEET_MAX_INPUTS]; /* whole sheets; zeroed for one that is absent */
    wick_view output; /* outside the frames, only extruded borders change; may be zeroed */
    /* Pads a trimmed frame with up to this many pixels of its trimmed border, as zero bytes, which
     * are transparent in a format with alpha. With 0, `window` is the frame's `trimmed`. */
    int margin;
    /* Fills the cell's output. It runs on many threads at once, and may use the pool itself. Frames
     * that share a place get one call, for the first. Only the first failure is reported. */
    wick_status (*compute)(void *data, const struct sheet_cell *cell, wick_report *report);
    void *data;
};

wick_status sheet_run(wick_context *context, const struct sheet_job *job, wick_report *report);

/* Copies a frame's pixels, upright, to where they belong in the untrimmed `sprite`. */
void sheet_copy_sprite(const struct atlas *atlas, int index, wick_view sheet, wick_view sprite);

#endif

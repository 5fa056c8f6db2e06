/* Runs an operation on every picture of its sources: a still, each cell of a sheet, each frame of
 * an animation, or each cell of each frame. The operation itself knows only how to do one picture:
 *
 *     struct operation operation = {context, .sinks = {sink}, .run = shrink, .data = options};
 *     source_open_map(context, from, WICK_MAP_COLOR, operation.sources, report);
 *     operation_prepare(&operation, from, report);
 *     operation_run(&operation, report);
 *     operation_close(&operation);
 *
 * Stop at the first failure, but always close it. A still goes straight from its files to its
 * sinks, so it can stream. */
#ifndef JOB_OPERATION_H
#define JOB_OPERATION_H

#include "job/frame_output.h"
#include "job/job.h"
#include "job/sheet_job.h"

/* One picture. For a cell or a frame, the sources are already in memory and the sink is an image.
 */
struct picture {
    struct source *sources[SHEET_MAX_INPUTS];
    wick_sink sinks[JOB_MAX_OUTPUTS]; /* zeroed for an output that is not wanted now */
    /* This is a whole sheet, and only the pixels that are in no cell will be kept. They should get
     * a neutral result, and must not move. */
    bool is_background;
    int cell; /* its index in a sheet that keeps its layout, or 0 */
};

/* It runs on many threads at once for the cells of a sheet. Only the warnings of a still, or of an
 * animation's first frame, are kept. */
typedef wick_status picture_function(void *data, const struct picture *picture,
                                     wick_report *report);

struct operation {
    wick_context *context;
    /* NULL for one that is absent. They are closed from the last to the first. Those that have the
     * size of the first are divided into cells with it; each cell gets the top left of any other.
     */
    struct source *sources[SHEET_MAX_INPUTS];
    wick_sink sinks[JOB_MAX_OUTPUTS]; /* zeroed for none; all choose the same frames */
    picture_function *run;
    void *data;
    int margin;                     /* as in a sheet_job */
    bool cells_are_frames;          /* even if no sink asks for single frames */
    const struct color_tags *color; /* to write with the frames of an animation or a sheet */
    double fps;                     /* for frames that have no durations; 0 for the usual */

    /* Set by operation_prepare. */
    struct atlas *atlas; /* NULL unless the output keeps a layout of cells */
    struct timeline timeline;
    struct frame_output output;
};

/* Works out the cells and frames, from the tag and sheet of `from`. It may replace the sources. */
wick_status operation_prepare(struct operation *operation, wick_source from, wick_report *report);
/* Whether `run` will be called just once, with the operation's own sources and sinks. */
bool operation_is_still(const struct operation *operation);
/* Calls `inspect` with every picture, in memory and with no sinks, for an operation that must treat
 * them all alike. That includes frames which the sinks leave out. */
wick_status operation_inspect(const struct operation *operation, picture_function *inspect,
                              void *data, wick_report *report);
wick_status operation_run(const struct operation *operation, wick_report *report);
void operation_close(struct operation *operation);

/* How many numbered files an operation on this source writes; 0 if it cannot be read, and -1 if
 * memory runs out. */
int operation_count_frames(wick_context *context, wick_source from);

#endif

/* Outputs that are one file for each frame. */
#ifndef BATCH_FRAMES_H
#define BATCH_FRAMES_H

#include "batch/plan.h"

/* Points a sink of the current task at `pattern`, and adds the files that it will write: a picture,
 * with its JSON if it is a sheet, or one for each frame. If those are the whole animation, the
 * frames that wick wrote after them for a longer one are added as stale. */
wick_status plan_sink(wick_plan *plan, wick_pattern pattern, wick_sink *sink, wick_report *report);

/* Removes the stale frames of each task that has succeeded. */
void plan_remove_stale_frames(wick_plan *plan);

#endif

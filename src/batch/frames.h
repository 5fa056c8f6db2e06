/* Outputs that are one file for each frame. */
#ifndef BATCH_FRAMES_H
#define BATCH_FRAMES_H

#include "batch/plan.h"

/* Adds `count` frames from `first` as outputs of the current task. If they are the `whole`
 * animation, the frames that wick wrote after them for a longer one are added as stale. */
wick_status plan_frames(wick_plan *plan, int first, int count, bool whole, wick_report *report);

/* Removes the stale frames of each task that has succeeded. */
void plan_remove_stale_frames(wick_plan *plan);

#endif

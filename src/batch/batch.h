/* Running a batch, for callers that have work of their own to do in each round of a watch. */
#ifndef BATCH_BATCH_H
#define BATCH_BATCH_H

#include "batch/watch.h"

/* As wick_batch_run. `watch` may be NULL. */
wick_status batch_run(wick_context *context, const wick_batch *batch, struct watch *watch,
                      wick_report *report);

#endif

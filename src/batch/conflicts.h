/* What follows when several tasks of a plan use one file. */
#ifndef BATCH_CONFLICTS_H
#define BATCH_CONFLICTS_H

#include "batch/plan.h"

/* Skips each input that is another task's map or output, and refuses a plan that would lose a file.
 * The plan's files must have been identified. */
wick_status conflicts_resolve(wick_plan *plan, wick_report *report);

#endif

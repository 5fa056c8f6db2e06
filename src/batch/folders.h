/* The tasks for an input that is a folder. */
#ifndef BATCH_FOLDERS_H
#define BATCH_FOLDERS_H

#include "batch/watch.h"

/* Adds a task for each image in the tree. Those that the batch does not want, such as maps beside
 * art and earlier outputs, are added as skipped, which still protects them from being replaced. */
wick_status plan_add_folder(wick_plan *plan, const char *root, struct watch *watch);

#endif

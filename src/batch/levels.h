/* Inputs that hold several named pictures, as an LDtk project holds levels. */
#ifndef BATCH_LEVELS_H
#define BATCH_LEVELS_H

#include "batch/plan.h"

/* Replaces the task of such an input with one task for each level, unless the input names a level
 * itself. Either way, {name} becomes the level's name. Call it before any file is added. */
void plan_split_levels(wick_plan *plan);

#endif

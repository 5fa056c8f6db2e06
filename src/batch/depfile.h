/* Dependency files, in the syntax that Make and Ninja share. */
#ifndef BATCH_DEPFILE_H
#define BATCH_DEPFILE_H

#include "batch/plan.h"

/* Before any work: refuses a name that Make has no way to read, and a depfile that would replace
 * anything but a depfile. */
wick_status depfile_validate(wick_plan *plan, wick_report *report);
/* Writes a rule by which every output of the plan depends on every file that it reads. */
wick_status depfile_save(wick_plan *plan, wick_report *report);

#endif

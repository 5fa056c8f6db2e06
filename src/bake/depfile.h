/* Dependency files, in the syntax that Make and Ninja share. */
#ifndef BAKE_DEPFILE_H
#define BAKE_DEPFILE_H

#include "bake/order_files.h"

/* Before any work: refuses a name that Make has no way to read, and a depfile that would replace
 * one of the files. */
wick_status depfile_plan(wick_context *context, const char *path, const struct order_files *files,
                         wick_report *report);

/* Says that each image depends on each file that was read. Those also get an empty rule each, so
 * that Make goes on when one is deleted. */
wick_status depfile_save(wick_context *context, const char *path, const struct order_files *files,
                         wick_report *report);

#endif

/* Doing work again whenever one of its files changes. Files are polled by name, which works on
 * every system and network share, and notices an editor that saves by renaming. */
#ifndef BATCH_WATCH_H
#define BATCH_WATCH_H

#include "batch/plan.h"

struct watch;

/* One round of the work. It adds every file that it depends on to `watch`. */
typedef wick_status watch_round(wick_context *context, const void *work, struct watch *watch,
                                wick_report *report);

/* Runs rounds as wick_batch_watch describes. */
wick_status watch_run(wick_context *context, watch_round *round, const void *work,
                      wick_watch_callback *on_round, void *user, wick_report *report);

/* Each of these does nothing if `watch` is NULL. Add a file before reading it, so that a save
 * during the round is not missed. */

/* A file that all the tasks share. Its signature suits the functions that list files. */
void watch_add_shared(void *watch, const char *path);
/* A folder, in which files may appear. */
void watch_add_folder(struct watch *watch, const char *path);
/* Adds the files that the plan reads, and marks the tasks whose files have not changed since the
 * last round as up to date. Refuses standard input and output. */
wick_status watch_add_plan(struct watch *watch, wick_plan *plan, wick_report *report);
/* Keeps the outcome of the plan's tasks for the next round. */
void watch_record(struct watch *watch, const wick_plan *plan);

#endif

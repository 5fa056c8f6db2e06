/* The frame of a check or a comparison: an inventory of files that becomes a result. */
#ifndef CHECK_RUN_H
#define CHECK_RUN_H

#include "check/discovery/inventory.h"

struct run {
    wick_check_result result; /* first, so that the caller's pointer leads back to the run */
    struct inventory inventory;
};

/* Whatever it returns, finish with run_end. It borrows `options`. */
wick_status run_begin(wick_context *context, const wick_check_options *options, struct run **run,
                      wick_report *report);
/* Calls `step` for every file in parallel, unless the run has already failed. */
void run_each(struct run *run, void (*step)(struct asset *asset, void *data), void *data,
              bool shows_progress);
/* Builds the result if `status` is WICK_OK, and otherwise frees the run. */
wick_status run_end(struct run *run, wick_status status, wick_check_result **result,
                    wick_report *report);

#endif

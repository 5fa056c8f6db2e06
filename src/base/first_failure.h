/* Keeps the failure that comes first in the order of the work, whichever thread meets it first in
 * time, so that parallel work reports the same fault on every run:
 *
 *     struct first_failure failure = FIRST_FAILURE_NONE;
 *     ... on any thread, for item i, with a report of its own:
 *         if (!first_failure_precedes(&failure, i))
 *             first_failure_note(&failure, i, do_item(i, &own_report), &own_report);
 *     return first_failure_finish(&failure, report); */
#ifndef BASE_FIRST_FAILURE_H
#define BASE_FIRST_FAILURE_H

#include "wick.h"

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>

struct first_failure {
    pthread_mutex_t lock;
    atomic_int index; /* of the item that failed, or INT_MAX */
    wick_status status;
    wick_report report;
};

#define FIRST_FAILURE_NONE                                                                         \
    {                                                                                              \
        PTHREAD_MUTEX_INITIALIZER, INT_MAX                                                         \
    }

/* Whether an earlier item has failed, so that this one can be skipped. */
bool first_failure_precedes(const struct first_failure *failure, int index);
/* Takes an item's outcome, and leaves its `report` empty. Returns whether it succeeded. */
bool first_failure_note(struct first_failure *failure, int index, wick_status status,
                        wick_report *report);
/* Once the threads are done: moves the first failure's faults to `report`, and returns its status.
 */
wick_status first_failure_finish(struct first_failure *failure, wick_report *report);

#endif

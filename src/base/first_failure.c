#include "base/first_failure.h"

#include "base/report.h"

bool first_failure_precedes(const struct first_failure *failure, int index)
{
    return atomic_load(&failure->index) < index;
}

bool first_failure_note(struct first_failure *failure, int index, wick_status status,
                        wick_report *report)
{
    if (status != WICK_OK) {
        pthread_mutex_lock(&failure->lock);
        if (index < atomic_load(&failure->index)) {
            atomic_store(&failure->index, index);
            failure->status = status;
            wick_report_clear(&failure->report);
            report_move(&failure->report, report);
        }
        pthread_mutex_unlock(&failure->lock);
    }
    wick_report_clear(report);
    return status == WICK_OK;
}

wick_status first_failure_finish(struct first_failure *failure, wick_report *report)
{
    pthread_mutex_destroy(&failure->lock);
    report_move(report, &failure->report);
    return failure->status;
}

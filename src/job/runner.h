/* Shares a job's decoding, computing, compressing and writing among the threads. */
#ifndef JOB_RUNNER_H
#define JOB_RUNNER_H

#include "job/job.h"

/* Where the rows of one output go: into a view, to an encoder that has begun, or else nowhere.
 * With both, the view is encoded, and a job with no `compute` finds it already filled. */
struct destination {
    wick_view view;
    struct encoder *encoder;
};

/* Takes each output's size and format from the job, but not its sink. */
wick_status runner_run(wick_context *context, const struct job *job,
                       const struct destination *destinations, wick_report *report);

#endif

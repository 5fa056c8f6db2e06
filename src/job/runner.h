/* Shares a job's decoding, computing, compressing and writing among the threads. */
#ifndef JOB_RUNNER_H
#define JOB_RUNNER_H

#include "codec/png/writer.h"
#include "job/job.h"

/* Where the rows of one output go: into a view, to a PNG that has been begun, or else nowhere. */
struct destination {
    wick_view view;
    struct png_writer *writer;
};

/* Takes each output's size and format from the job, but not its sink. */
wick_status runner_run(wick_context *context, const struct job *job,
                       const struct destination *destinations, wick_report *report);

#endif

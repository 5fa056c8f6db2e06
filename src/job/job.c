#include "job/job.h"

#include "job/sink.h"

/* There is nothing to do if no-clobber keeps every output. */
static bool is_needed(const struct job *job, const struct open_sink *sinks)
{
    bool needed = false;
    for (int i = 0; i < job->output_count; i++)
        needed |= !sink_is_kept(&sinks[i]);
    for (int i = 0; i < JOB_MAX_SOURCES && !job->output_count; i++)
        needed |= job->sources[i] != NULL;
    return needed;
}

wick_status job_run(wick_context *context, const struct job *job, wick_report *report)
{
    struct open_sink sinks[JOB_MAX_OUTPUTS] = {0};
    struct destination destinations[JOB_MAX_OUTPUTS];
    const int count = job->output_count;
    wick_status status = WICK_OK;
    for (int i = 0; i < count; i++)
        if (job->outputs[i].sink.image)
            *job->outputs[i].sink.image = NULL;
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = sink_validate_output(&job->outputs[i], report);
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = sink_open(context, &job->outputs[i], &sinks[i], report);
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = sink_begin(&sinks[i], &destinations[i], report);
    if (status == WICK_OK && is_needed(job, sinks))
        status = runner_run(context, job, destinations, report);
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = sink_finish(&sinks[i], report);
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = sink_commit(&sinks[i], report);
    for (int i = 0; i < count; i++)
        sink_close(&sinks[i], status == WICK_OK);
    return status;
}

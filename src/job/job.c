#include "job/job.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/view.h"
#include "codec/image.h"
#include "job/sink.h"

/* What is open for one of a job's outputs. */
struct delivery {
    struct output *output;
    struct png_writer *writer; /* for a file that is written band by band */
    wick_image *image;         /* for the caller, or for a file that needs all its pixels first */
};

static wick_status validate_output(const struct job_output *wanted, wick_report *report)
{
    const char *path = wanted->sink.path;
    wick_status status = sink_validate(wanted->sink, report);
    if (status == WICK_OK && path)
        status = sink_validate_format(wanted->info.format, path, report);
    return status == WICK_OK ? size_validate(wanted->info.width, wanted->info.height, path, report)
                             : status;
}

static bool is_kept(const struct delivery *delivery)
{
    return delivery->output && output_is_kept(delivery->output);
}

static wick_status open_delivery(wick_context *context, const struct job_output *wanted,
                                 struct delivery *delivery, wick_report *report)
{
    const struct image_info *info = &wanted->info;
    const wick_sink sink = wanted->sink;
    const wick_status status =
        sink.path ? sink_open_output(context, sink, &delivery->output, report) : WICK_OK;
    if (status != WICK_OK || is_kept(delivery))
        return status;
    /* Only the finished pixels tell whether an indexed PNG can hold them. */
    if (!sink.path || (info->palette.count && color_index_suits(info->format)))
        return image_allocate(context, info->width, info->height, info->format, sink.path,
                              &delivery->image, report);
    delivery->writer = png_writer_create(context, delivery->output, sink.compress);
    return delivery->writer ? png_writer_begin(delivery->writer, info, NULL, report)
                            : report_no_memory(report, sink.path);
}

static wick_status fill_deliveries(wick_context *context, const struct job *job,
                                   const struct delivery *deliveries, wick_report *report)
{
    struct destination destinations[JOB_MAX_OUTPUTS];
    bool needed = false;
    for (int i = 0; i < job->output_count; i++) {
        destinations[i] =
            (struct destination){wick_image_view(deliveries[i].image), deliveries[i].writer};
        needed |= !is_kept(&deliveries[i]);
    }
    for (int i = 0; i < JOB_MAX_SOURCES && !job->output_count; i++)
        needed |= job->sources[i] != NULL;
    return needed ? runner_run(context, job, destinations, report) : WICK_OK;
}

static wick_status finish_delivery(wick_context *context, const struct job_output *wanted,
                                   const struct delivery *delivery, wick_report *report)
{
    wick_status status = WICK_OK;
    if (!delivery->output)
        return status;
    if (delivery->writer)
        status = png_writer_end(delivery->writer, report);
    else if (delivery->image)
        status = sink_write_png(context, wick_image_view(delivery->image), &wanted->info,
                                wanted->sink.compress, delivery->output, report);
    return status == WICK_OK ? output_finish(delivery->output, report) : status;
}

static void close_delivery(wick_context *context, wick_sink sink, struct delivery *delivery,
                           bool succeeded)
{
    if (sink.image)
        *sink.image = succeeded ? delivery->image : NULL;
    if (!sink.image || !succeeded)
        wick_image_free(delivery->image);
    memory_free(context, delivery->writer);
    output_close(delivery->output);
}

wick_status job_run(wick_context *context, const struct job *job, wick_report *report)
{
    struct delivery deliveries[JOB_MAX_OUTPUTS] = {{0}};
    const int count = job->output_count;
    wick_status status = WICK_OK;
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = validate_output(&job->outputs[i], report);
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = open_delivery(context, &job->outputs[i], &deliveries[i], report);
    if (status == WICK_OK)
        status = fill_deliveries(context, job, deliveries, report);
    for (int i = 0; i < count && status == WICK_OK; i++)
        status = finish_delivery(context, &job->outputs[i], &deliveries[i], report);
    for (int i = 0; i < count && status == WICK_OK; i++)
        if (deliveries[i].output)
            status = output_commit(deliveries[i].output, report);
    for (int i = 0; i < count; i++)
        close_delivery(context, job->outputs[i].sink, &deliveries[i], status == WICK_OK);
    return status;
}

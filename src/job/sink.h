/* Writing to sinks, for the other files of this folder. */
#ifndef JOB_SINK_H
#define JOB_SINK_H

#include "job/runner.h"

/* Refuses what a PNG cannot hold. */
wick_status sink_validate_format(wick_format format, const char *path, wick_report *report);
/* The sink is a file. */
wick_status sink_open_output(wick_context *context, wick_sink sink, struct output **output,
                             wick_report *report);
/* Copies pixels that are at hand, or their indices if the destination is an indexed PNG. */
wick_status sink_copy(wick_context *context, wick_view view, struct destination destination,
                      wick_report *report);
/* As job_write_view, but the caller opens and commits, so that several files appear together. */
wick_status sink_write_png(wick_context *context, wick_view view, const struct image_info *info,
                           wick_compress compress, struct output *output, wick_report *report);

#endif

/* A sink while it is being written, for the other files of this folder. */
#ifndef JOB_SINK_H
#define JOB_SINK_H

#include "job/runner.h"

/* Start it zeroed. */
struct open_sink {
    wick_sink sink;
    struct image_info drawn; /* the picture as the job makes it, before job/finish.h */
    struct encoder encoder;  /* for a file */
    wick_image *image;       /* for the caller, or for a file that needs all its pixels first */
};

/* Refuses an output that cannot be written, before any file is opened. */
wick_status sink_validate_output(const struct job_output *output, wick_report *report);
/* The output must be valid. Close the sink even after a failure. */
wick_status sink_open(wick_context *context, const struct job_output *output,
                      struct open_sink *open, wick_report *report);
/* Whether no-clobber found the file there, so that the work can be spared. */
bool sink_is_kept(const struct open_sink *open);
/* Readies the sink for a job's bands, and says where they go. */
wick_status sink_begin(struct open_sink *open, struct destination *destination,
                       wick_report *report);
/* After the last band. A file is then whole, but does not appear until it is committed. */
wick_status sink_finish(struct open_sink *open, wick_report *report);
wick_status sink_commit(struct open_sink *open, wick_report *report);
/* Hands the caller its image if all went well, and leaves no trace otherwise. */
void sink_close(struct open_sink *open, bool succeeded);

#endif

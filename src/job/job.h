/* The one way that pixels go from sources to a sink: decoding, computing and writing overlap, band
 * by band, and rows that are done with are dropped. */
#ifndef JOB_JOB_H
#define JOB_JOB_H

#include "codec/encoder.h"
#include "job/source.h"

enum {
    JOB_MAX_SOURCES = 16,
    JOB_MAX_OUTPUTS = 4
};

/* Some whole rows of the output. Their bounds do not depend on the thread count. */
struct band {
    int top; /* the row of the picture that the outputs' views start at */
    wick_view outputs[JOB_MAX_OUTPUTS];
    /* The same rows of each source and `rows_around` more on each side, cut off at the picture's
     * edges; zeroed for a NULL source. */
    wick_view inputs[JOB_MAX_SOURCES];
    int inputs_top; /* the row of the picture that the inputs' views start at */
    void *scratch;  /* this thread's own, not cleared */
    int slot;       /* below the context's thread count, and unique among the running bands */
};

struct job_output {
    struct image_info info; /* all outputs have one size */
    wick_sink sink;
    const struct codec *codec; /* NULL for the image format that the sink's path names */
};

struct job {
    struct source *sources[JOB_MAX_SOURCES]; /* NULL for one that is absent */
    int rows_around;
    struct job_output outputs[JOB_MAX_OUTPUTS];
    int output_count; /* with none, the bands only look at the sources */
    /* Fills the band's outputs. It runs on many threads at once; the first band to fail, counted
     * from the top, is the one whose report is kept. */
    wick_status (*compute)(void *data, const struct band *band, wick_report *report);
    void *data;
    size_t scratch_bytes;
};

/* Every output appears whole, or none does. */
wick_status job_run(wick_context *context, const struct job *job, wick_report *report);

/* Writes pixels that are at hand. The size and format are the view's, and `info` may be NULL. */
wick_status job_write_view(wick_context *context, wick_view view, const struct image_info *info,
                           wick_sink sink, wick_report *report);
/* Writes `info->frames` frames to a file, in memory that does not grow with their number. */
wick_status job_write_animation(wick_context *context, const struct image_info *info,
                                wick_sink sink, frame_producer *produce, void *data,
                                wick_report *report);

/* Refuses a sink that is neither a file nor an image, or that names a format wick cannot write. */
wick_status sink_validate(wick_sink sink, wick_report *report);

#endif

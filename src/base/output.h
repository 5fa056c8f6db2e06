/* A file that appears whole or not at all: its bytes go to a temporary file beside it, which takes
 * its name on commit. Devices, pipes and "-" (standard output) are written directly.
 *
 *     output_open(...), output_write(...) any number of times, output_commit(...), output_close()
 *
 * For files that belong together, finish each and only then commit each. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/stamp.h"
#include "wick.h"

struct output;

enum output_flags {
    OUTPUT_NO_CLOBBER = 1, /* a file that exists is kept, and every call succeeds */
    OUTPUT_BINARY = 2      /* refused if it would go to a terminal */
};

/* Creates missing folders, and follows symbolic links. The path is copied. */
wick_status output_open(wick_context *context, const char *path, unsigned flags,
                        struct output **output, wick_report *report);
/* The same for a sink's file, with its `no_clobber` and `in_place`. */
wick_status output_open_sink(wick_context *context, wick_sink sink, unsigned flags,
                             struct output **output, wick_report *report);
/* The STAMP_BYTES of text that an image format stores just before its end; see base/stamp.h. NULL
 * for an artist's file that is changed in place, which must not pass for wick's own afterwards. */
const char *output_stamp(struct output *output);
/* Whether no-clobber found the file there, so that the work can be skipped. */
bool output_is_kept(const struct output *output);
const char *output_path(const struct output *output);
wick_status output_write(struct output *output, const void *bytes, size_t count,
                         wick_report *report);
/* Ends the writing, which is where a full disk may first show. */
wick_status output_finish(struct output *output, wick_report *report);
/* Finishes if need be, and gives the file its name. */
wick_status output_commit(struct output *output, wick_report *report);
/* Leaves no trace of an output that was not committed. Takes NULL. */
void output_close(struct output *output);

/* For text that is written in many small pieces. After a failure, further pieces are dropped. */
struct text_output {
    struct output *output;
    wick_status status;
    wick_report *report;
};

/* Its signature suits a json_writer. */
void output_put_text(void *text_output, const char *text);

#endif

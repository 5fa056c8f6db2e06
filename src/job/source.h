/* An open input of a job: a file whose header has been read, or a caller's view. */
#ifndef JOB_SOURCE_H
#define JOB_SOURCE_H

#include "codec/info.h"

struct source;

/* False for a zeroed one, which is "none". */
static inline bool source_is_given(wick_source source)
{
    return source.path || source.view.pixels;
}

/* Reads no more than the header, so sizes can be compared before any work. */
wick_status source_open(wick_context *context, wick_source from, struct source **source,
                        wick_report *report);
void source_close(struct source *source);

const struct image_info *source_info(const struct source *source);
/* Its path, or "the image" for a view. */
const char *source_name(const struct source *source);

/* Makes the source keep all its rows, and says where they will be. They arrive as a job runs. */
wick_status source_keep(struct source *source, wick_view *whole, wick_report *report);
/* Decodes all the rows of each source, side by side, and keeps them. `sources` may have NULLs,
 * whose views are zeroed. */
wick_status sources_read_whole(struct source *const *sources, int count, wick_view *whole,
                               wick_report *report);

/* Adds a WICK_REASON_SIZE_MISMATCH for each source that differs in size from the first. `sources`
 * may have NULLs. */
wick_status sources_same_size(struct source *const *sources, int count, wick_report *report);

#endif

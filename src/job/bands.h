/* How a job's picture is cut into bands: by the job alone, never by the thread count. */
#ifndef JOB_BANDS_H
#define JOB_BANDS_H

#include "base/rect.h"
#include "job/job.h"

struct bands {
    int height; /* of the picture */
    int rows;   /* of each band but the last */
    int count;
    int most_at_once; /* that may be under way, to bound the memory of many threads */
    bool upward;      /* the bottom band is the first */
};

/* The job has an output or a source. */
struct bands bands_of_job(const struct job *job);

static inline int bands_top(struct bands bands, int index)
{
    return (bands.upward ? bands.count - 1 - index : index) * bands.rows;
}

static inline int bands_end(struct bands bands, int index)
{
    return min_int(bands_top(bands, index) + bands.rows, bands.height);
}

#endif

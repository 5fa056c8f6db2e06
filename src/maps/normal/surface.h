/* Computes a picture's normals from the settings of a relief, for wick_normal and normal_maker. */
#ifndef MAPS_NORMAL_SURFACE_H
#define MAPS_NORMAL_SURFACE_H

#include "job/job.h"
#include "maps/normal/blur.h"
#include "maps/normal/rounding.h"
#include "maps/normal/snap.h"

struct surface {
    struct height_map map;
    struct source *streaming; /* after surface_open, if `map.rows` come band by band from there */
    wick_relief relief;
    double strength; /* never WICK_AUTO */
    struct blur blur;
    struct rounding rounding;
    const struct plane *given; /* NULL, or two planes of further slopes that the caller has made */
    struct snap snap;
    struct steepness *steepness; /* one for each slot, under an automatic strength */
    float *scratch;              /* one part for each slot, for tiles of the blur */
};

/* Refuses settings that are out of range, or that need a channel which the format lacks. */
wick_status relief_validate(const wick_relief *relief, wick_format format, const char *name,
                            wick_report *report);
/* How far from a pixel its slope is read. */
int relief_reach(const wick_relief *relief);
/* Whether each row's normals need only the rows within that reach, and so no surface_update. */
bool relief_streams(const wick_relief *relief);

/* Reads only the size and format of `picture`. `for_spans` allocates the memory that surface_span
 * needs. False means no memory, and still calls for surface_release, which also takes a zeroed
 * surface. */
bool surface_init(struct surface *surface, wick_context *context, wick_view picture,
                  const wick_relief *relief, bool for_spans);
void surface_release(struct surface *surface);

/* As normal_maker_update and normal_maker_span. */
wick_rect surface_update(struct surface *surface, wick_rect changed);
void surface_span(const struct surface *surface, wick_rect span, float *const normal[3]);

/* Some whole rows of an output, and the data that was given to surface_write_job. */
struct span_target {
    wick_view rows;
    int top;
    const void *data;
};

/* Fills a span of the target from its blurred slopes, which it may overwrite. */
typedef void span_writer(const struct surface *surface, wick_rect span, struct slopes slopes,
                         const struct span_target *target);

/* As surface_init, for a source. It is read whole if the relief or `whole` calls for that. */
wick_status surface_open(struct surface *surface, wick_context *context, struct source *source,
                         const wick_relief *relief, bool whole, wick_report *report);
/* Updates a surface that has been opened, and writes all of it. */
wick_status surface_write_job(struct surface *surface, struct job_output output, span_writer *write,
                              const void *data, wick_report *report);

/* Writes RGBA if the picture has coverage, and otherwise RGB. Its data is a bool: green is down. */
span_writer surface_write_normals;

#endif

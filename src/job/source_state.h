/* The inside of a source, which source.c opens and source_rows.c reads. */
#ifndef JOB_SOURCE_STATE_H
#define JOB_SOURCE_STATE_H

#include "document/atlas.h"
#include "job/pixel_filter.h"
#include "job/source.h"

struct source {
    wick_context *context;
    struct arena arena;
    const char *name;
    struct image_info info; /* after the filter */
    struct pixel_filter filter;

    /* The pixels come from a document, from the caller's view, or from the cells of another source.
     */
    struct document *document;
    bool owns_document;
    struct layer_choice layers;
    wick_view view;
    struct source *sheet;
    struct atlas *cells;

    struct timeline timeline;
    const int *frame_numbers; /* the document's number for each frame of a tag, or NULL */
    int frame;                /* in the document */

    /* A streaming source keeps its rows in a ring. The ring's first 2 * `margin` rows are repeated
     * after its last, so that every band and the rows around it are contiguous. */
    wick_image *image; /* owns `store`, unless that is the caller's view */
    wick_view store;
    int ring_rows; /* 0 if `store` is the whole picture */
    int margin;
    int rows_decoded;
};

/* A source of some pixels of `whole`, under its name. It owns nothing, and needs no closing. */
static inline struct source source_part(const struct source *whole, wick_view view)
{
    return (struct source){
        whole->context,  .name = whole->name, .info = {view.width, view.height, view.format},
        .timeline = {1}, .store = view,       .rows_decoded = view.height};
}

#endif

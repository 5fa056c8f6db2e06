/* Normals from a picture in memory, for the renderer. */
#ifndef MAPS_NORMAL_MAKER_H
#define MAPS_NORMAL_MAKER_H

#include "wick.h"

/* Holds all the working memory, so that nothing after its creation allocates. */
struct normal_maker;

/* Validates `relief`. `picture` stays borrowed, and is not read until the first update. */
wick_status normal_maker_create(wick_context *context, wick_view picture, const wick_relief *relief,
                                struct normal_maker **maker, wick_report *report);
void normal_maker_free(struct normal_maker *maker);

/* Does the work that needs the whole picture (bevel, automatic strength, blur), on the pool, after
 * the picture has changed within `changed`. Returns the pixels whose normals may differ now. A
 * plain gradient has no such work: its spans read the picture, one row up and down. */
wick_rect normal_maker_update(struct normal_maker *maker, wick_rect changed);

/* True if normals depend on pixels beyond the 3x3 neighbourhood. */
bool normal_maker_reads_ahead(const struct normal_maker *maker);

/* Writes the unit normals of `count` pixels, up to SPAN, from (x, y) rightward, with y pointing
 * down the image. x is a multiple of MAX_LANES, and the planes have room for SPAN floats. Safe from
 * many threads. */
void normal_maker_span(const struct normal_maker *maker, int x, int y, int count,
                       float *const normal[3]);

#endif

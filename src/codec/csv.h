/* Vectors as lines of text. No locale changes them. */
#ifndef CODEC_CSV_H
#define CODEC_CSV_H

#include "kernel/maps/vectors.h"

#define CSV_HEADER "x,y,nx,ny,nz\n"

enum {
    CSV_LINE_BYTES = sizeof "65534,65534,-1.000000,-1.000000,-1.000000\n"
};

/* Writes a line, to six decimals, for each of `count` pixels from (x, y) rightward. Components are
 * -1..1, and `text` has room for CSV_LINE_BYTES each. Returns the length. */
size_t csv_write_span(wick_context *context, const struct vector_span *span, int count, int x,
                      int y, char *text);

#endif

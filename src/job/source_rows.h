/* How the runner draws rows from a source. One thread may decode while others look at rows that
 * they know to be there. */
#ifndef JOB_SOURCE_ROWS_H
#define JOB_SOURCE_ROWS_H

#include "job/source.h"

/* Unless it keeps its rows, makes the source hold only enough of them for `bands` bands in a row,
 * each with `rows_around` more on either side. */
wick_status source_stream(struct source *source, int band_rows, int bands, int rows_around,
                          wick_report *report);

int source_rows_decoded(const struct source *source);
/* How far decoding may go while `first_needed` and the rows below it must stay. */
int source_row_limit(const struct source *source, int first_needed);
/* Decodes up to row `end`, or further if the format leaves no choice. */
wick_status source_decode(struct source *source, int end, wick_report *report);
/* A band's rows, with those around them. */
wick_view source_rows(const struct source *source, int top, int end);

/* How many threads what is left to decode is worth: none, if it is little. */
int source_useful_threads(const struct source *source);

#endif

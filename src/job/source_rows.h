/* How the runner reads rows from a source. One thread may decode new rows while others read those
 * that are already decoded. */
#ifndef JOB_SOURCE_ROWS_H
#define JOB_SOURCE_ROWS_H

#include "job/source.h"

/* Allocates a ring with room for `bands` consecutive bands and `rows_around` more rows on either
 * side. A source that keeps all its rows, or whose format cannot stream, gets room for them all. */
wick_status source_stream(struct source *source, int band_rows, int bands, int rows_around,
                          wick_report *report);

int source_rows_decoded(const struct source *source);
/* The row up to which decoding may go without overwriting row `first_needed` in the ring. */
int source_row_limit(const struct source *source, int first_needed);
/* Decodes up to row `end`, or to the last row if the source cannot stream. */
wick_status source_decode(struct source *source, int end, wick_report *report);
/* The decoded rows from `top` up to `end`, which are at most a band and the rows around it. */
wick_view source_rows(const struct source *source, int top, int end);

/* 1 if enough is left to decode to be worth a thread of its own, and otherwise 0. */
int source_useful_threads(const struct source *source);

#endif

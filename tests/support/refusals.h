/* Image files that must not be read. */
#ifndef SUPPORT_REFUSALS_H
#define SUPPORT_REFUSALS_H

#include "support/support.h"

/* Reads an image and drops it. */
wick_status read_with(wick_context *with, void *path);
#define assert_refused(path, status, words) assert_fails(read_with(context, path), status, words)
/* `shortest` is the first length at which the format can be told. */
void assert_every_cut_is_refused(const char *path, size_t shortest);

#endif

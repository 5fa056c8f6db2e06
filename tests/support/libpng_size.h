/* The yardstick for the size of our PNGs. */
#ifndef SUPPORT_LIBPNG_SIZE_H
#define SUPPORT_LIBPNG_SIZE_H

#include "support/support.h"

/* Writes the view, and returns the file's bytes. */
size_t written_size(wick_view view, wick_compress compress);
/* At most 1.15 times what libpng's defaults make of it, and 256 bytes. */
void assert_size_near_libpng(wick_view view, const char *name);
void assert_small_beats_libpng(wick_view view, const char *name);

#endif

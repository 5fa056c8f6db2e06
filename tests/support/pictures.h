/* Image files for tests, through the library. */
#ifndef SUPPORT_PICTURES_H
#define SUPPORT_PICTURES_H

#include "support/support.h"

void save_view(const char *path, wick_view view);
/* Both last until the test ends. `keep_image` frees the image. */
wick_view load_view(const char *path);
wick_view keep_image(wick_image *image);

#endif

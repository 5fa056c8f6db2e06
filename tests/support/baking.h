/* Art and scenes for the tests of baking. */
#ifndef SUPPORT_BAKING_H
#define SUPPORT_BAKING_H

#include "support/pictures.h"

/* Noise of every opacity. Returns the pixels. */
wick_view save_art(const char *path, int width, int height);
/* A dome that fills the image. */
void save_dome(const char *path, int side, bool green_down);

/* A scene of 8 frames for "art.png", in which a small light flickers and another moves. */
extern const char moving_scene[];

/* In red, green, blue and alpha, whatever the formats. */
#define assert_same_pixels(a, b) ck_assert_int_eq(view_difference(a, b), 0)
#define assert_same_files(a, b) assert_same_pixels(load_view(a), load_view(b))

/* What a Python expression makes of a JSON file, which it knows as `j`. */
const char *ask_json(const char *path, const char *expression);

#endif

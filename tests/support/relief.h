/* Pictures to make normal maps of, and ways to compare the maps. */
#ifndef SUPPORT_RELIEF_H
#define SUPPORT_RELIEF_H

#include "support/pictures.h"

/* These last until the test ends. */
wick_view normals_on(wick_context *on, wick_view picture, wick_normal_options options);
wick_view normals_of(wick_view picture, wick_relief relief); /* at 16 bits */
wick_view rolled(wick_view view, int right, int down);
wick_view turned_clockwise(wick_view view);
/* Noise. With alpha, it has patches and specks that are fully transparent. */
wick_view random_sprite(int width, int height, wick_format format);

/* As stored, so with y up. */
wick_vector normal_at(wick_view map, int x, int y);

#define assert_same_pixels(a, b) ck_assert_int_eq(view_difference(a, b), 0)

#endif

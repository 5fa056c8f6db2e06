/* Normal maps from formulas. What these return lasts until the test ends.
 */
#ifndef SUPPORT_NORMALS_H
#define SUPPORT_NORMALS_H

#include "support/spoil.h"

wick_vector unit_vector(wick_vector vector);
wick_vector vector_at(wick_view view, int x, int y);
/* Leaves alpha alone. */
void set_vector(wick_view view, int x, int y, wick_vector vector);
void assert_pixel(wick_view view, int x, int y, const int rgb[3], int tolerance);

wick_view copy_of(wick_view view, wick_format format);
/* Unit vectors that face the viewer, each on its own, with any alpha. */
wick_view random_normals(int width, int height, wick_format format);
/* Green up: a ball's cap on flat ground, and rolling hills. */
wick_view dome_normals(int side, wick_format format);
wick_view hill_normals(int width, int height, wick_format format);

#endif

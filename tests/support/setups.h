/* Seeded random scenes, and frames of them. */
#ifndef SUPPORT_SETUPS_H
#define SUPPORT_SETUPS_H

#include "support/support.h"

/* Any model, maps and lights that formula_pixel knows. */
wick_setup random_setup(int width, int height);
wick_light random_light(const wick_setup *setup);

/* The first frame of a new renderer. */
wick_view render_fresh(wick_context *with, const wick_setup *setup, wick_format format);

#endif

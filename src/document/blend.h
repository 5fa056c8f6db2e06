/* The blend modes of layers. The formulas are those of the W3C's compositing standard, and the
 * rounding is Aseprite's, so that a frame equals its export to the last level. */
#ifndef DOCUMENT_BLEND_H
#define DOCUMENT_BLEND_H

#include <stdint.h>

/* In the order of the file format. */
enum blend_mode {
    BLEND_NORMAL,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOR_DODGE,
    BLEND_COLOR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_HUE,
    BLEND_SATURATION,
    BLEND_COLOR,
    BLEND_LUMINOSITY,
    BLEND_ADDITION,
    BLEND_SUBTRACT,
    BLEND_DIVIDE,
    BLEND_MODE_COUNT
};

/* With straight alpha. */
struct rgba {
    uint8_t channels[3], alpha;
};

/* a * b / 255, rounded. `a` may be negative. */
static inline int multiply_levels(int a, int b)
{
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/* `opacity` is 0..255. */
struct rgba blend_pixel(struct rgba backdrop, struct rgba source, enum blend_mode mode,
                        int opacity);

#endif

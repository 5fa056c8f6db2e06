#include "document/blend.h"

#include "base/rect.h"

#include <math.h>
#include <stdlib.h>

/* ---- Modes that work on each channel alone ---- */

static int screen(int backdrop, int source)
{
    return backdrop + source - multiply_levels(backdrop, source);
}

static int hard_light(int backdrop, int source)
{
    return source < 128 ? multiply_levels(backdrop, 2 * source)
                        : screen(backdrop, 2 * source - 255);
}

/* At most 255, and 0 / 0 is 0. */
static int divide(int dividend, int divisor)
{
    return !dividend ? 0 : dividend >= divisor ? 255 : (dividend * 255 + divisor / 2) / divisor;
}

static int soft_light(int backdrop, int source)
{
    const double base = backdrop / 255.0, lift = 2 * (source / 255.0) - 1;
    const double lightest = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : sqrt(base);
    const double change = lift <= 0 ? lift * base * (1 - base) : lift * (lightest - base);
    return (int)((base + change) * 255 + 0.5);
}

static int mix_channel(int backdrop, int source, enum blend_mode mode)
{
    switch (mode) {
    case BLEND_MULTIPLY:
        return multiply_levels(backdrop, source);
    case BLEND_SCREEN:
        return screen(backdrop, source);
    case BLEND_OVERLAY:
        return hard_light(source, backdrop);
    case BLEND_DARKEN:
        return min_int(backdrop, source);
    case BLEND_LIGHTEN:
        return max_int(backdrop, source);
    case BLEND_COLOR_DODGE:
        return divide(backdrop, 255 - source);
    case BLEND_COLOR_BURN:
        return 255 - divide(255 - backdrop, source);
    case BLEND_HARD_LIGHT:
        return hard_light(backdrop, source);
    case BLEND_SOFT_LIGHT:
        return soft_light(backdrop, source);
    case BLEND_DIFFERENCE:
        return abs(backdrop - source);
    case BLEND_EXCLUSION:
        return backdrop + source - 2 * multiply_levels(backdrop, source);
    case BLEND_ADDITION:
        return min_int(backdrop + source, 255);
    case BLEND_SUBTRACT:
        return max_int(backdrop - source, 0);
    default:
        return divide(backdrop, source);
    }
}

/* ---- Modes that take hue, saturation and luminosity from either side ---- */

static wick_color unit_color(struct rgba pixel)
{
    return (wick_color){pixel.channels[0] / 255.0, pixel.channels[1] / 255.0,
                        pixel.channels[2] / 255.0};
}

static double darkest(wick_color color)
{
    return fmin(fmin(color.r, color.g), color.b);
}

static double brightest(wick_color color)
{
    return fmax(fmax(color.r, color.g), color.b);
}

static double luminosity(wick_color color)
{
    return 0.3 * color.r + 0.59 * color.g + 0.11 * color.b;
}

/* Moves `from` to `to`, and scales each channel's distance from it by `times` / `over`. */
static wick_color rescale(wick_color color, double from, double to, double times, double over)
{
    return (wick_color){to + (color.r - from) * times / over, to + (color.g - from) * times / over,
                        to + (color.b - from) * times / over};
}

static wick_color with_saturation_of(wick_color color, wick_color other)
{
    const double range = brightest(color) - darkest(color);
    return range > 0 ? rescale(color, darkest(color), 0, brightest(other) - darkest(other), range)
                     : (wick_color){0};
}

/* A colour that would leave 0..1 is drawn in toward its own grey. */
static wick_color with_luminosity_of(wick_color color, wick_color other)
{
    color = rescale(color, 0, luminosity(other) - luminosity(color), 1, 1);
    const double gray = luminosity(color), low = darkest(color), high = brightest(color);
    if (low < 0 && low < gray)
        color = rescale(color, gray, gray, gray, gray - low);
    if (high > 1 && high > gray)
        color = rescale(color, gray, gray, 1 - gray, high - gray);
    return color;
}

static wick_color mix_hsl(wick_color backdrop, wick_color source, enum blend_mode mode)
{
    if (mode == BLEND_LUMINOSITY)
        return with_luminosity_of(backdrop, source);
    const wick_color tint = mode == BLEND_HUE          ? with_saturation_of(source, backdrop)
                            : mode == BLEND_SATURATION ? with_saturation_of(backdrop, source)
                                                       : source;
    return with_luminosity_of(tint, backdrop);
}

/* ---- Compositing ---- */

/* The mode's colour, with the source's alpha. */
static struct rgba mix(struct rgba backdrop, struct rgba source, enum blend_mode mode)
{
    if (mode >= BLEND_HUE && mode <= BLEND_LUMINOSITY) {
        const wick_color color = mix_hsl(unit_color(backdrop), unit_color(source), mode);
        return (struct rgba){
            {(uint8_t)(255 * color.r), (uint8_t)(255 * color.g), (uint8_t)(255 * color.b)},
            source.alpha};
    }
    for (int i = 0; i < 3; i++)
        source.channels[i] = (uint8_t)mix_channel(backdrop.channels[i], source.channels[i], mode);
    return source;
}

/* Porter and Duff's "over", on a backdrop that is not fully transparent. */
static struct rgba over(struct rgba backdrop, struct rgba source)
{
    const int alpha = screen(backdrop.alpha, source.alpha);
    for (int i = 0; i < 3; i++)
        backdrop.channels[i] =
            (uint8_t)(backdrop.channels[i] +
                      (source.channels[i] - backdrop.channels[i]) * source.alpha / alpha);
    backdrop.alpha = (uint8_t)alpha;
    return backdrop;
}

/* The two have the same alpha. */
static struct rgba fade(struct rgba from, struct rgba to, int amount)
{
    for (int i = 0; i < 3; i++)
        from.channels[i] = (uint8_t)(from.channels[i] +
                                     multiply_levels(to.channels[i] - from.channels[i], amount));
    return from;
}

struct rgba blend_pixel(struct rgba backdrop, struct rgba source, enum blend_mode mode, int opacity)
{
    source.alpha = (uint8_t)multiply_levels(source.alpha, opacity);
    if (!source.alpha)
        return backdrop;
    if (!backdrop.alpha || (mode == BLEND_NORMAL && source.alpha == 255))
        return source;
    const struct rgba plain = over(backdrop, source);
    if (mode == BLEND_NORMAL)
        return plain;
    /* The mode counts for as much as there is a backdrop, and again for as much as both overlap. */
    const struct rgba mixed = over(backdrop, mix(backdrop, source, mode));
    return fade(fade(plain, mixed, backdrop.alpha), mixed,
                multiply_levels(backdrop.alpha, source.alpha));
}

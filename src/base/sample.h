/* One sample of one pixel, for code that touches too few pixels to need a kernel. */
#ifndef BASE_SAMPLE_H
#define BASE_SAMPLE_H

#include "base/view.h"

#include <string.h>

/* Where red, green, blue or alpha (0 to 3) is stored. All three colours of grey are its first. */
static inline size_t sample_position(wick_format format, int channel)
{
    if (format_is_gray(format))
        return channel == 3;
    return (size_t)(format == WICK_BGRA8 && channel < 3 ? 2 - channel : channel);
}

/* From 0 to format_max. Missing alpha is full. */
static inline int pixel_sample(wick_format format, const uint8_t *pixel, int channel)
{
    uint16_t wide;
    if (channel == 3 && !format_has_alpha(format))
        return format_max(format);
    if (format_depth(format) == 8)
        return pixel[sample_position(format, channel)];
    memcpy(&wide, pixel + sizeof wide * sample_position(format, channel), sizeof wide);
    return wide;
}

/* The format must have that channel. */
static inline void pixel_set_sample(wick_format format, uint8_t *pixel, int channel, int value)
{
    const uint16_t wide = (uint16_t)value;
    if (format_depth(format) == 8)
        pixel[sample_position(format, channel)] = (uint8_t)value;
    else
        memcpy(pixel + sizeof wide * sample_position(format, channel), &wide, sizeof wide);
}

#endif

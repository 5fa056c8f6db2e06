#include "scene/track.h"

#include "base/maths.h"
#include "base/rect.h"

#include <math.h>

wick_color color_in_space(wick_color color, const char *text, wick_space space)
{
    if (space != WICK_SPACE_LINEAR || !text || *text != '#')
        return color;
    return (wick_color){srgb_to_linear(color.r), srgb_to_linear(color.g), srgb_to_linear(color.b)};
}

struct track_value keyframe_in_pixels(const struct keyframe *key, struct track_units units)
{
    const wick_size size = units.picture;
    const int wholes[3] = {size.width, size.height, max_int(size.width, size.height)};
    struct track_value value = key->value;
    for (int i = 0; i < 3; i++)
        if (key->percent[i])
            value.parts[i] = value.parts[i] * wholes[i] / 100;
    if (key->lacks_z)
        value.parts[2] = units.missing_z;
    return value;
}

/* The last key that is not later than `seconds`, or else the first. */
static int key_before(const struct track *track, double seconds)
{
    int low = 0, high = track->count - 1;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (track->keys[middle].seconds <= seconds)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* Never outside its ends, so that rounding cannot carry a value out of its range. */
static double between(double from, double to, double fraction)
{
    return fmin(fmax(from + (to - from) * fraction, fmin(from, to)), fmax(from, to));
}

struct track_value track_at(const struct track *track, double seconds, struct track_units units)
{
    const int index = key_before(track, seconds);
    const struct keyframe *from = &track->keys[index], *to = from + 1;
    struct track_value value = keyframe_in_pixels(from, units);
    if (index == track->count - 1 || seconds <= from->seconds || track->ease == EASE_STEP)
        return value;
    double fraction = (seconds - from->seconds) / (to->seconds - from->seconds);
    if (track->ease == EASE_SMOOTH)
        fraction = fraction * fraction * (3 - 2 * fraction);
    const struct track_value next = keyframe_in_pixels(to, units);
    for (int i = 0; i < 4; i++)
        value.parts[i] = between(value.parts[i], next.parts[i], fraction);
    return value;
}

double track_longest(const struct track *track, struct track_units units)
{
    double longest = 0;
    for (int i = 0; i < track->count; i++)
        longest = fmax(longest, keyframe_in_pixels(&track->keys[i], units).parts[LENGTH_PART]);
    return longest;
}

bool keyframe_same_value(const struct keyframe *a, const struct keyframe *b)
{
    for (int i = 0; i < 4; i++)
        if (a->value.parts[i] != b->value.parts[i] || (i < 3 && a->percent[i] != b->percent[i]))
            return false;
    return a->lacks_z == b->lacks_z;
}

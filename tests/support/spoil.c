#include "support/spoil.h"

#include "base/view.h"

#include <math.h>

const char *const spoiling_rules[SPOIL_COUNT] = {NULL,
                                                 "green-direction",
                                                 "gamma",
                                                 "gamma",
                                                 "not-a-normal-map",
                                                 "not-a-normal-map",
                                                 "not-a-normal-map",
                                                 "not-a-normal-map",
                                                 "non-unit",
                                                 "back-facing",
                                                 "tilted"};

static int stored(double component, int max)
{
    return (int)lround((fmin(fmax(component, -1), 1) + 1) / 2 * max);
}

wick_view wavy_normals(int width, int height)
{
    const wick_view view = test_view(width, height, WICK_RGBA8);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const double u = x * M_PI / 16, v = y * M_PI / 16;
            const double right = 0.8 * cos(u) * sin(v), down = 0.8 * sin(u) * cos(v);
            const double z = 1 / sqrt(right * right + down * down + 1);
            set_pixel(view, x, y, stored(-right * z, 255), stored(down * z, 255), stored(z, 255),
                      255);
        }
    }
    return view;
}

static double through_curve(double component, bool to_srgb)
{
    const double level = (component + 1) / 2;
    if (to_srgb)
        return 2 * (level <= 0.0031308 ? 12.92 * level : 1.055 * pow(level, 1 / 2.4) - 0.055) - 1;
    return 2 * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4)) - 1;
}

struct texel {
    double x, y, z, alpha; /* all -1..1 */
};

static struct texel spoil(struct texel t, enum spoiling how, bool in_patch)
{
    const bool up = how == SPOIL_TO_SRGB;
    switch (how) {
    case SPOIL_GREEN:
        return (struct texel){t.x, -t.y, t.z, t.alpha};
    case SPOIL_TO_SRGB:
    case SPOIL_FROM_SRGB:
        return (struct texel){through_curve(t.x, up), through_curve(t.y, up),
                              through_curve(t.z, up), t.alpha};
    case SPOIL_SWIZZLE:
        return (struct texel){1, t.y, 1, t.x};
    case SPOIL_NO_BLUE:
        return (struct texel){t.x, t.y, -1, t.alpha};
    case SPOIL_GRAY:
        return (struct texel){t.y, t.y, t.y, t.alpha};
    case SPOIL_BLACK:
        return (struct texel){-1, -1, -1, t.alpha};
    case SPOIL_SHORTEN:
        return (struct texel){t.x * 0.7, t.y * 0.7, t.z * 0.7, t.alpha};
    case SPOIL_TURN_BACK:
        return (struct texel){t.x, t.y, in_patch ? -t.z : t.z, t.alpha};
    case SPOIL_TILT:
        return (struct texel){0.94 * t.x + 0.34 * t.z, t.y, 0.94 * t.z - 0.34 * t.x, t.alpha};
    default:
        return t;
    }
}

wick_view spoilt(wick_view normals, enum spoiling how)
{
    const int max = format_max(normals.format);
    const wick_view view =
        test_view(normals.width, normals.height, max == 255 ? WICK_RGBA8 : WICK_RGBA16);
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width; x++) {
            double parts[4];
            for (int channel = 0; channel < 4; channel++)
                parts[channel] = 2.0 * sample_at(normals, x, y, channel) / max - 1;
            const struct texel t = spoil((struct texel){parts[0], parts[1], parts[2], parts[3]},
                                         how, x < view.width / 4 && y < view.height / 4);
            set_pixel(view, x, y, stored(t.x, max), stored(t.y, max), stored(t.z, max),
                      stored(t.alpha, max));
        }
    }
    return view;
}

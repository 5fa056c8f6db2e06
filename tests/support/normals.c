#include "support/normals.h"

#include "base/view.h"

#include <math.h>
#include <stdlib.h>

wick_vector unit_vector(wick_vector vector)
{
    const double length = sqrt(vector.x * vector.x + vector.y * vector.y + vector.z * vector.z);
    return (wick_vector){vector.x / length, vector.y / length, vector.z / length};
}

wick_vector vector_at(wick_view view, int x, int y)
{
    const double half = format_max(view.format) / 2.0;
    return (wick_vector){sample_at(view, x, y, 0) / half - 1, sample_at(view, x, y, 1) / half - 1,
                         sample_at(view, x, y, 2) / half - 1};
}

void set_vector(wick_view view, int x, int y, wick_vector vector)
{
    const double parts[3] = {vector.x, vector.y, vector.z};
    for (int i = 0; i < 3; i++)
        set_sample(view, x, y, i, (int)floor((parts[i] + 1) / 2 * format_max(view.format) + 0.5));
}

void assert_pixel(wick_view view, int x, int y, const int rgb[3], int tolerance)
{
    for (int i = 0; i < 3; i++)
        ck_assert_msg(abs(sample_at(view, x, y, i) - rgb[i]) <= tolerance,
                      "channel %d of pixel %d,%d is %d, not %d", i, x, y, sample_at(view, x, y, i),
                      rgb[i]);
}

wick_view copy_of(wick_view view, wick_format format)
{
    const wick_view copy = test_view(view.width, view.height, format);
    const double scale = (double)format_max(format) / format_max(view.format);
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++)
            for (int i = 0; i < 3 + format_has_alpha(format); i++)
                set_sample(copy, x, y, i, (int)lround(sample_at(view, x, y, i) * scale));
    return copy;
}

wick_view random_normals(int width, int height, wick_format format)
{
    const wick_view view = random_view(width, height, format);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const double right = random_real(-1, 1), up = random_real(-1, 1);
            set_vector(view, x, y, unit_vector((wick_vector){right, up, random_real(0.2, 1)}));
        }
    return view;
}

static wick_view opaque_view(int width, int height, wick_format format)
{
    const wick_view view = test_view(width, height, format);
    fill_view(view, 0, 0, 0, format_max(format));
    return view;
}

wick_view dome_normals(int side, wick_format format)
{
    const wick_view view = opaque_view(side, side, format);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            const double right = (2.0 * x + 1) / side - 1, up = 1 - (2.0 * y + 1) / side;
            const double across = right * right + up * up;
            set_vector(view, x, y,
                       across < 0.85 ? (wick_vector){right, up, sqrt(1 - across)}
                                     : (wick_vector){0, 0, 1});
        }
    return view;
}

/* The height is 3 sin(x / 5) sin(y / 4). */
wick_view hill_normals(int width, int height, wick_format format)
{
    const wick_view view = opaque_view(width, height, format);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            set_vector(view, x, y,
                       unit_vector((wick_vector){-0.6 * cos(x / 5.0) * sin(y / 4.0),
                                                 0.75 * sin(x / 5.0) * cos(y / 4.0), 1}));
    return view;
}

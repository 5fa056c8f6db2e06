#include "support/horizons.h"

#include "support/pictures.h"

#include "base/plane.h"
#include "base/view.h"

#include <math.h>

wick_view occlusion_on(wick_context *on, wick_view heights, wick_occlusion_options options)
{
    wick_image *image;
    assert_ok(
        wick_occlusion(on, wick_from_view(heights), &options, wick_to_image(&image), &report));
    return keep_image(image);
}

/* Bilinear, from 0 to 1. Past an edge that does not wrap, it is far below everything. */
static double height_at(wick_view heights, wick_wrap wrap, double x, double y)
{
    if ((!(wrap & WICK_WRAP_X) && (x < -1e-9 || x > heights.width - 1 + 1e-9)) ||
        (!(wrap & WICK_WRAP_Y) && (y < -1e-9 || y > heights.height - 1 + 1e-9)))
        return -1;
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int u = (int)floor(x) + corner % 2, v = (int)floor(y) + corner / 2;
        sum += (1 - fabs(x - u)) * (1 - fabs(y - v)) *
               sample_at(heights, wrap_index(u, heights.width), wrap_index(v, heights.height), 0);
    }
    return sum / format_max(heights.format);
}

static double walk_horizons(wick_view heights, wick_occlusion_options options, int x, int y)
{
    const double own = height_at(heights, options.wrap, x, y);
    double sum = 0;
    for (int direction = 0; direction < 128; direction++) {
        const double across = cos(direction * M_PI / 64), down = sin(direction * M_PI / 64);
        double tangent = 0;
        for (int step = 1; step <= options.radius; step++) {
            const double rise =
                height_at(heights, options.wrap, x + across * step, y + down * step) - own;
            tangent = fmax(tangent, rise * options.height_scale / step);
        }
        sum += 1 / (1 + tangent * tangent);
    }
    return sum / 128;
}

double occlusion_error(wick_view heights, wick_occlusion_options options)
{
    const wick_view found = occlusion_on(context, heights, options);
    double sum = 0;
    for (int i = 0; i < 300; i++) {
        const int x = random_int(0, heights.width - 1), y = random_int(0, heights.height - 1);
        sum += fabs(255 * walk_horizons(heights, options, x, y) - sample_at(found, x, y, 0));
    }
    return sum / 300;
}

#include "maps/convert/measure.h"

#include "base/maths.h"
#include "base/rect.h"
#include "base/vector.h"
#include "base/view.h"

enum {
    SAMPLED_ROWS = 128,
    BINS = 2048
};

typedef void pixel_visitor(void *data, wick_vector vector, float alpha);

/* Visits every pixel of some evenly spaced rows. The step is odd, so that it does not keep in time
 * with a pattern whose size is a power of two. */
static void sample_pixels(const struct steps *steps, wick_view map, pixel_visitor *visit,
                          void *data)
{
    struct vector_span span;
    for (int y = 0; y < map.height; y += (map.height / SAMPLED_ROWS) | 1)
        for (int x = 0; x < map.width; x += SPAN) {
            const int count = min_int(map.width - x, SPAN);
            steps_load(steps, view_at(map, x, y), count, &span);
            for (int at = 0; at < count; at++)
                visit(data, (wick_vector){span.x[at], span.y[at], span.z[at]}, span.alpha[at]);
        }
}

static bool is_valid(wick_vector vector)
{
    const double squared = vector_dot(vector, vector);
    return squared > (double)SHORTEST_VALID_SQUARED && squared < (double)LONGEST_VALID_SQUARED;
}

struct alpha_counts {
    int opaque, partial, hidden, hidden_slopes;
};

static void count_alpha(void *data, wick_vector vector, float alpha)
{
    struct alpha_counts *counts = data;
    counts->opaque += alpha > 0.999f;
    counts->partial += alpha > 0 && alpha <= 0.999f;
    counts->hidden += alpha == 0;
    counts->hidden_slopes +=
        alpha == 0 && is_valid(vector) && vector.z > 0 && fabs(vector.x) + fabs(vector.y) > 0.02;
}

bool alpha_is_coverage(const struct steps *steps, wick_view map)
{
    if (!format_has_alpha(steps->to.format) || steps->to.encoding == WICK_ENCODING_AG)
        return false;
    const struct steps as_stored = {steps->kernels, steps->from, .strength = 1};
    struct alpha_counts counts = {0};
    sample_pixels(&as_stored, map, count_alpha, &counts);
    /* A cut-out is translucent only along its edge, and its relief ends where it does. */
    return counts.partial == 0 || (counts.partial <= counts.opaque && counts.hidden > 0 &&
                                   counts.hidden_slopes * 2 <= counts.hidden);
}

/* Each bin keeps the sum of its values too, so that the result is finer than the bins. */
struct histogram {
    int total, counts[BINS];
    double sums[BINS];
};

static void histogram_add(struct histogram *histogram, double component)
{
    const int bin = clamp_int((int)((component + 1) * (BINS / 2.0)), 0, BINS - 1);
    histogram->total++;
    histogram->counts[bin]++;
    histogram->sums[bin] += component;
}

/* The mean of the middle tenth of the values. Unlike the one middle value, it lies between the two
 * faces of a ridge. */
static double histogram_median(const struct histogram *histogram)
{
    const double low = 0.45 * histogram->total, high = 0.55 * histogram->total;
    double sum = 0;
    for (int bin = 0, before = 0; bin < BINS; before += histogram->counts[bin++]) {
        const double taken = fmin(before + histogram->counts[bin], high) - fmax(before, low);
        if (taken > 0)
            sum += taken * histogram->sums[bin] / histogram->counts[bin];
    }
    return histogram->total ? sum / (high - low) : 0;
}

static void count_direction(void *data, wick_vector vector, float alpha)
{
    struct histogram *histograms = data;
    if (alpha == 0 || !is_valid(vector))
        return;
    const double length = sqrt(vector_dot(vector, vector));
    histogram_add(&histograms[0], vector.x / length);
    histogram_add(&histograms[1], vector.y / length);
}

wick_vector typical_normal(const struct steps *steps, wick_view map)
{
    struct histogram histograms[2] = {{0}};
    sample_pixels(steps, map, count_direction, histograms);
    const double x = histogram_median(&histograms[0]), y = histogram_median(&histograms[1]);
    return vector_unit((wick_vector){x, y, sqrt(max_double(1 - x * x - y * y, 0))});
}

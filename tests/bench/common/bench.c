#include "bench/common/bench.h"

#include "base/system.h"
#include "base/text.h"
#include "base/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void bench_require(bool holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "bench: failed: %s\n", what);
    exit(EXIT_FAILURE);
}

wick_context *bench_context(void)
{
    const char *cap = getenv("WICK_CPU");
    wick_context_options options = wick_context_defaults();
    wick_context *context;
    options.threads = BENCH_THREADS;
    if (cap)
        options.cpu = (wick_cpu)text_find(cap, wick_cpu_names);
    bench_require(wick_context_create(&options, &context) == WICK_OK, "making a context");
    return context;
}

void bench_race(struct contender *contenders, int count, int rounds)
{
    for (int i = 0; i < count; i++)
        contenders[i].seconds = INFINITY;
    for (int round = 0; round < rounds; round++) {
        for (struct contender *one = contenders; one < contenders + count; one++) {
            const double start = system_seconds();
            one->run(one->data, round);
            one->seconds = fmin(one->seconds, system_seconds() - start);
        }
    }
}

wick_view bench_view(int width, int height, wick_format format)
{
    void *pixels = calloc((size_t)width * height, format_bytes(format));
    bench_require(pixels, "getting memory");
    return view_packed(pixels, width, height, format);
}

double bench_random(double low, double high)
{
    return low + (high - low) * drand48();
}

wick_view bench_texture(int width, int height, wick_format format, double low, double high)
{
    const wick_view view = bench_view(width, height, format);
    const int channels = format_channels(format), bytes = format_depth(format) / 8;
    for (int channel = 0; channel < channels; channel++) {
        const double across = bench_random(0.02, 0.1), down = bench_random(0.02, 0.1);
        const bool alpha = format_has_alpha(format) && channel == channels - 1;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                const double bump = 0.45 * (1 + sin(x * across) * cos(y * down));
                const double share = alpha ? 1 : low + (high - low) * (bump + bench_random(0, 0.1));
                const uint16_t sample = (uint16_t)lround(share * format_max(format));
                memcpy(view_at(view, x, y) + (ptrdiff_t)channel * bytes, &sample, bytes);
            }
        }
    }
    return view;
}

double bench_share_differing(wick_view a, wick_view b, int tolerance)
{
    double differing = 0;
    for (int y = 0; y < a.height; y++)
        for (int i = 0; i < a.width * 4; i++)
            differing += i % 4 < 3 && abs(view_row(a, y)[i] - view_row(b, y)[i]) > tolerance;
    return differing / (3.0 * a.width * a.height);
}

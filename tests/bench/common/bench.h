/* What the benchmark programs share. Any failure ends the program. */
#ifndef BENCH_COMMON_BENCH_H
#define BENCH_COMMON_BENCH_H

#include "wick.h"

enum {
    BENCH_THREADS = 2
};

/* Honours WICK_CPU. */
wick_context *bench_context(void);
void bench_require(bool holds, const char *what);

struct contender {
    void (*run)(void *data, int round);
    void *data;
    double seconds; /* the best of all rounds */
};

/* The contenders take turns, so that a busy moment of the machine cannot favour one. */
void bench_race(struct contender *contenders, int count, int rounds);

/* These last until the program ends. */
wick_view bench_view(int width, int height, wick_format format);
/* Smooth bumps with grain on top, differing in each channel, between two shares of full. Opaque. */
wick_view bench_texture(int width, int height, wick_format format, double low, double high);
double bench_random(double low, double high);

/* The share of the colour samples that differ by more than `tolerance`. Both are RGBA8. */
double bench_share_differing(wick_view a, wick_view b, int tolerance);

#endif

/* Numbers as decimal text. printf would take many times as long, and would ask the locale for the
 * decimal point. */
#ifndef KERNEL_CODEC_DIGITS_H
#define KERNEL_CODEC_DIGITS_H

#include "kernel/kernel.h"

/* Eight characters for each number. They have room for its count rounded up to MAX_LANES. */
struct digits {
    _Alignas(MAX_LANES * sizeof(float)) char text[SPAN][8];
    int32_t lengths[SPAN];
};

/* `count` is up to SPAN. */
struct digits_kernels {
    /* From `first` on, each under 100,000. */
    void (*count_from)(int first, int count, struct digits *digits);
    /* The size of each value of -1..1, to six decimals. Its length is 9 if it needs a minus. */
    void (*fractions)(const float *values, int count, struct digits *digits);
};

DECLARE_KERNELS(digits);

#endif

/* How inner loops are picked. Each .c file in this folder is compiled once per instruction set and
 * defines one table of functions; its header declares that table, and callers pick theirs:
 *
 *     DECLARE_KERNELS(pixel);                      in the header, after struct pixel_kernels
 *     DEFINE_KERNELS(pixel) = {load, store};       in the source
 *     KERNELS(context, pixel)->load(...);          anywhere
 *
 * Kernels do no allocation, I/O or threading. */
#ifndef KERNEL_KERNEL_H
#define KERNEL_KERNEL_H

#include "wick.h"

enum {
    /* The lanes of the widest vector. A plane of floats needs room for a whole number of these. */
    MAX_LANES = 16,
    /* The pixels of a row to work on at a time, so that their planes stay in the nearest cache. */
    SPAN = 256
};

#if defined(__x86_64__) && !defined(BASELINE_KERNELS_ONLY)
#define DECLARE_KERNELS(family)                                                                    \
    extern const struct family##_kernels family##_baseline, family##_avx2, family##_avx512
#define KERNELS(context, family)                                                                   \
    ((const struct family##_kernels *const[]){&family##_baseline, &family##_avx2,                  \
                                              &family##_avx512}[wick_context_cpu(context)])
#else
#define DECLARE_KERNELS(family) extern const struct family##_kernels family##_baseline
#define KERNELS(context, family) ((void)(context), &family##_baseline)
#endif

#if defined(KERNELS_FOR_avx512)
#define DEFINE_KERNELS(family) const struct family##_kernels family##_avx512
#elif defined(KERNELS_FOR_avx2)
#define DEFINE_KERNELS(family) const struct family##_kernels family##_avx2
#else
#define DEFINE_KERNELS(family) const struct family##_kernels family##_baseline
#endif

#endif

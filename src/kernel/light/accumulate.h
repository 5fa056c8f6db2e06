/* Adds each light's response, times its colours, to a span's sums. */
#ifndef KERNEL_LIGHT_ACCUMULATE_H
#define KERNEL_LIGHT_ACCUMULATE_H

#include "kernel/light/span.h"

enum {
    MAX_RESPONSES = 8
};

/* One light's packed weights, from the range's first column, and what one step of each adds. */
struct response {
    const uint32_t *packed;
    const float *diffuse, *specular;
};

struct accumulate_kernels {
    /* Adds the responses in order, with the sums held in registers. With `ambient` the sums start
     * from that colour and no highlight, rather than from the span. */
    void (*add_responses)(struct span *span, struct range range, const struct response *responses,
                          int count, bool has_specular, const float *ambient);
    /* sums += color * weights * tint, where `tint` may be NULL. */
    void (*add_weighted)(plane sums[3], struct range range, const float color[3],
                         const float *weights, plane tint[3]);
    /* The same for both of the span's weights at once, into both of its sums. */
    void (*add_weights)(struct span *span, struct range range, const float diffuse[3],
                        const float specular[3], bool tinted);
    /* Adds `weight` times each of the bytes from the range's first column, taken as 0..1. */
    void (*add_visibility)(plane sums[3], struct range range, const uint8_t *visibility,
                           float weight);
};

DECLARE_KERNELS(accumulate);

#endif

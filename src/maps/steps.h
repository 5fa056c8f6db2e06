/* What wick_convert does to each vector, worked out once from its settings. */
#ifndef MAPS_STEPS_H
#define MAPS_STEPS_H

#include "kernel/maps/vectors.h"
#include "kernel/pixels/turn.h"

struct steps {
    const struct vectors_kernels *kernels;
    struct vector_storage from, to;
    struct orientation orientation; /* of the pixels */
    bool reflects, rebuilds_z, normalizes, changes_space;
    /* Flips, mirrors and turns in one. The steps between them treat all directions alike. */
    struct matrix reflection;
    bool only_swizzles; /* then the samples need never become vectors */
    struct swizzle swizzle;
    float strength;
    struct matrix space;
};

/* `green` is the input's, as far as it is known. */
struct steps steps_plan(wick_context *context, const wick_convert_options *options,
                        wick_format format, wick_green green);
bool steps_resize(const wick_convert_options *options);
/* Whether the result depends on which way the input's green runs. */
bool steps_need_green(const wick_convert_options *options);
/* False if the surface has no length, or the tangent runs along it. */
bool steps_find_space(const wick_convert_options *options, wick_vector axes[3]);

/* The steps before resizing, and those after it. */
void steps_load(const struct steps *steps, const uint8_t *pixels, int count,
                struct vector_span *span);
void steps_store(const struct steps *steps, uint8_t *pixels, int count, struct vector_span *span);

#endif

/* What wick_convert does to each vector, worked out once from its settings. */
#ifndef MAPS_CONVERT_STEPS_H
#define MAPS_CONVERT_STEPS_H

#include "kernel/maps/vectors.h"
#include "kernel/pixels/turn.h"

struct steps {
    const struct vectors_kernels *kernels;
    struct vector_storage from, to;
    struct orientation orientation; /* of the pixels */
    bool reflects, rebuilds_z, flattens_hidden, normalizes, levels, changes_space;
    /* Flips, mirrors and turns in one. The steps between them treat all directions alike. */
    struct matrix reflection;
    bool only_swizzles; /* then the samples need never become vectors */
    struct swizzle swizzle;
    struct matrix leveling;
    float strength;
    /* For resizing: */
    bool weights_by_alpha, restores_length;
    wick_wrap wrap;
    struct matrix space;
};

/* What is known of the input. */
struct map_facts {
    wick_format format;
    wick_green green;
    bool blue_is_data, z_is_unsigned; /* as in a classification */
};

struct steps steps_plan(wick_context *context, const wick_convert_options *options,
                        struct map_facts facts);
/* Adds the step that turns `normal`, as steps_load gives it before any strength, upright. */
void steps_level(struct steps *steps, wick_vector normal);

bool steps_resize(const wick_convert_options *options);
/* Whether the settings leave blue no room for data. */
bool steps_replace_blue(const wick_convert_options *options);
/* Whether the result depends on whether blue is Z or data, which the settings do not say. */
bool steps_need_blue(const wick_convert_options *options);
/* Whether the result depends on which way the input's green runs. */
bool steps_need_green(const wick_convert_options *options);
/* False if the surface has no length, or the tangent runs along it. */
bool steps_find_space(const wick_convert_options *options, wick_vector axes[3]);

/* The steps before resizing, and those after it. */
void steps_load(const struct steps *steps, const uint8_t *pixels, int count,
                struct vector_span *span);
void steps_store(const struct steps *steps, uint8_t *pixels, int count, struct vector_span *span);

#endif

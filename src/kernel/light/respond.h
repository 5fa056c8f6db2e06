/* Lighting begins with how the surface responds to one light, whatever its colour. */
#ifndef KERNEL_LIGHT_RESPOND_H
#define KERNEL_LIGHT_RESPOND_H

#include "kernel/light/span.h"

/* A response is packed as two 16-bit weights, diffuse below specular, with this for 1. The range
 * above it is headroom for a weight that rounding has put slightly over 1. */
#define PACKED_ONE 65280.0f

/* Angles are stored as 1 - cos, which stays precise when they are small. */
struct cone {
    float axis[3], edge, steepness;
};

/* All that the response depends on, apart from the maps. Below, k is the fraction of the light that
 * reaches a pixel, before its angle and shadows count. */
struct light_shape {
    double position[3]; /* for a directional light, the unit vector toward it */
    bool directional;

    wick_falloff falloff;
    float radius_squared, min_radius_squared;
    float inverse_radius, inverse_radius_squared; /* 0 without a radius */
    bool attenuates;
    float attenuation[3];
    wick_view cookie;
    double cookie_step[2]; /* in texels a pixel, across and down; 0 if there is only one */
    bool gray_cookie;      /* by a grey cookie, which is part of k */
    double radius;

    bool flat; /* every pixel counts as facing the light */
    bool spot;
    struct cone cone;

    wick_model model;
    bool has_camera, has_height;
    bool has_specular;    /* has a highlight */
    bool gloss_under_one; /* an exponent may lie between 0 and 1 */
    bool
        custom_falloff; /* k is more than a quadratic falloff and a cookie, so takes its own pass */
};

/* Both take a grey cookie from span->tint. */
struct respond_kernels {
    int lanes;
    /* Writes span->reach. Under ags it also adds to span->reached, and leaves in the first scratch
     * plane whether the light gets there. */
    void (*reach)(struct span *span, struct range range, const struct light_shape *shape);
    /* Writes the weights of the diffuse and specular terms to `packed`, or if that is NULL to the
     * span. A light with a custom falloff needs its reach first. `visibility` is NULL or the
     * shadows. Both pointers are to the range's first column. */
    void (*respond)(struct span *span, struct range range, const struct light_shape *shape,
                    const uint8_t *visibility, uint32_t *packed);
};

DECLARE_KERNELS(respond);

#endif

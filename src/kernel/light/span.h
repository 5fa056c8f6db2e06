/* A piece of one row on its way through the lighting kernels: respond, accumulate, compose. */
#ifndef KERNEL_LIGHT_SPAN_H
#define KERNEL_LIGHT_SPAN_H

#include "kernel/kernel.h"

#include <stdalign.h>

/* The spare vector lets a loop start between vectors. It also keeps planes from lying a multiple of
 * 4 KiB apart, where the CPU mistakes a load from one for a store to another. */
typedef float plane[SPAN + MAX_LANES];

/* Marks a pixel that has no value, in a plane whose values are never negative. */
#define NO_VALUE (-1.0f)

/* Columns of a span. `begin` is a multiple of the lanes; kernels run on to a whole vector. */
struct range {
    int begin, end;
};

struct span {
    /* The surface. */
    alignas(64) plane normal[3];
    plane height;
    plane half_gloss;
    plane to_camera[3];
    plane shine; /* the specular map */
    plane roughness;
    plane stencil;

    /* The light that is being added. */
    plane reach;   /* falloff, attenuation and a grey cookie, multiplied */
    plane tint[3]; /* a cookie; a grey one takes only the first */
    plane diffuse_weight, specular_weight;

    /* Sums over the lights. Composing turns `diffuse` into the picture. */
    plane diffuse[3], specular[3];
    plane ambient[3]; /* only if it must be kept apart; otherwise it is part of `diffuse` */
    plane reached;    /* under ags: by how many lights */
    plane alpha;

    plane scratch[4];

    /* Of column 0, which is a multiple of SPAN, so that no rounding depends on what is redrawn. */
    int x, y;
};

#endif

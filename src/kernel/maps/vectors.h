/* Stored normals to planes of vectors and back, and the steps between. Every function works on
 * `count` pixels, up to SPAN, unless it says otherwise. */
#ifndef KERNEL_MAPS_VECTORS_H
#define KERNEL_MAPS_VECTORS_H

#include "kernel/kernel.h"

enum {
    /* Room for one neighbour past the span. */
    VECTOR_PLANE = SPAN + MAX_LANES,
    /* Indices into a span's planes. */
    SPAN_ALPHA = 3,
    SPAN_BLUE = 4
};

/* Components are -1..1, and alpha 0..1. A load and a store give back every sample exactly, and a
 * change of sign between them gives exactly max - sample. */
struct vector_span {
    union {
        _Alignas(MAX_LANES * sizeof(float)) float planes[SPAN_BLUE + 1][VECTOR_PLANE];
        struct {
            float x[VECTOR_PLANE], y[VECTOR_PLANE], z[VECTOR_PLANE], alpha[VECTOR_PLANE];
            float blue[VECTOR_PLANE]; /* only where the storage has `data_in_blue` */
        };
    };
};

struct vector_storage {
    wick_format format; /* WICK_RGB_FLOAT holds the components themselves */
    wick_encoding encoding;
    wick_gamma gamma; /* to load: the sRGB conversion to undo */
    bool swapped;     /* to load: floats have the other byte order */
    /* Blue is not Z: it is loaded into the span's own plane, and stored from there. */
    bool data_in_blue;
};

struct matrix {
    float rows[3][3];
};

struct vectors_kernels {
    /* Up to SPAN + 1 pixels. */
    void (*load)(struct vector_storage storage, const uint8_t *pixels, int count,
                 struct vector_span *span);
    void (*store)(struct vector_storage storage, uint8_t *pixels, int count,
                  const struct vector_span *span);
    /* The first vector with NaN or infinity in it, or -1. */
    int (*find_non_finite)(const struct vector_span *span, int count);
    void (*transform)(struct vector_span *span, int count, const struct matrix *matrix);
    void (*rebuild_z)(struct vector_span *span, int count);
    /* Makes a fully transparent pixel flat, unless it hides a valid normal. */
    void (*flatten_hidden)(struct vector_span *span, int count);
    /* Leaves a length within `tolerance` of 1 alone. A vector with no component over `least`
     * becomes flat. */
    void (*normalize)(struct vector_span *span, int count, float tolerance, float least);
    /* Multiplies the slopes and normalises. A component up to `least` counts as 0. */
    void (*steepen)(struct vector_span *span, int count, float factor, float least);
    /* Turns `detail`, faded by its alpha, from flat onto `base`, which takes the result. Both are
     * of unit length. */
    void (*reorient)(struct vector_span *base, const struct vector_span *detail, int count);
};

DECLARE_KERNELS(vectors);

/* The component that the sample just above the middle stands for: half a step. */
static inline float half_step(int max_sample)
{
    return 1.0f / (float)max_sample;
}

/* A stored vector this short is middle grey, and has no direction. */
#define LEAST_STORED_LENGTH 0.02f
/* Outside these squared lengths, a pixel is a background such as black, white or grey. */
#define SHORTEST_VALID_SQUARED 0.1f
#define LONGEST_VALID_SQUARED 1.5f

#endif

/* Surfaces that differ from pixel to pixel: a map of materials, roughness and metal. */
#ifndef KERNEL_LIGHT_MATERIAL_H
#define KERNEL_LIGHT_MATERIAL_H

#include "kernel/light/span.h"

struct material_entry {
    float ambient[3], diffuse[3], specular[3];
    float half_gloss;
};

/* `indices` is the material map's pixel at the range's first column. */
struct material_kernels {
    /* Where the span's gloss is NO_VALUE, takes it from the roughness. Where that is NO_VALUE too,
     * takes it from the pixel's material, or without `indices` from `plain`. */
    void (*fill_gloss)(struct span *span, struct range range, float plain,
                       const struct material_entry *table, const uint8_t *indices);
    /* `metal` comes in as the fraction of each pixel that is metal, which gets no diffuse light.
     * The span's shine is split in two: `metal` becomes the weight of the highlight that has the
     * art's colour, and the shine that of the white one. */
    void (*split_metal)(struct span *span, struct range range, bool has_specular, float *metal);
    /* Multiplies the ambient, diffuse and specular sums by each pixel's material. */
    void (*weigh_sums)(struct span *span, struct range range, bool has_specular,
                       const struct material_entry *table, const uint8_t *indices);
};

DECLARE_KERNELS(material);

#endif

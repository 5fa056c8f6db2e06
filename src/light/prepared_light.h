/* A light in the form that the kernels take, with what is kept for it between frames. */
#ifndef LIGHT_PREPARED_LIGHT_H
#define LIGHT_PREPARED_LIGHT_H

#include "kernel/light/respond.h"

/* The columns of one span whose response is in the cache, as of a light's generation. */
struct cached_range {
    uint32_t generation;
    uint16_t begin, end;
};

struct prepared_light {
    struct light_shape shape;
    /* The pixels that it may reach, from a multiple of MAX_LANES. Its shadows and its cache are
     * laid out over this. */
    wick_rect area;

    /* The colours of the three terms, with the light's and the material's multiplied in. */
    float ambient[3], diffuse[3], specular[3];
    float ags_ambient[3]; /* goes by whether the light reaches a pixel, not by k */
    bool adds_ambient, adds_direct;
    bool tinted; /* by a coloured cookie */
    /* Weights are packed unless the light is so strong that 16 bits would show. `diffuse` and
     * `specular` are then for one step of them. */
    bool packs;

    uint8_t *visibility; /* NULL without shadows */
    size_t visibility_bytes;
    bool casts, needs_cast;

    uint32_t *cache;
    struct cached_range *cached;
    wick_size cache_size; /* 0x0 past the budget */
    uint32_t generation;
    bool at_rest; /* its response is what it was in the last frame */
    bool uses_cache;

    wick_light settings;
};

/* Sets all that follows from the light alone. `setup` has its size and maps settled. */
void light_prepare(struct prepared_light *light, const wick_light *settings,
                   const wick_setup *setup);

/* Whether the two have the same response and shadows, and the same picture too. */
bool light_same_response(const struct prepared_light *a, const struct prepared_light *b);
bool light_same_colors(const struct prepared_light *a, const struct prepared_light *b);

/* The largest that `area` gets, wherever the light moves. Its width is in whole MAX_LANES. */
wick_size light_largest_area(const struct prepared_light *light, const wick_setup *setup);

/* Its response has changed. */
void light_drop_cache(struct prepared_light *light);
void light_begin_frame(struct prepared_light *light);

/* How many spans a row of its cache may touch. */
static inline int light_cache_spans(const struct prepared_light *light)
{
    return light->cache_size.width / SPAN + 2;
}

/* Whether any light can have a highlight. */
bool setup_has_specular(const wick_setup *setup);

#endif

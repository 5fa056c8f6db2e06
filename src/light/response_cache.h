/* The packed responses of a light that stays put, so that a change of its colour is quick to draw.
 * Each function takes the light's area, which is no larger than the cache. */
#ifndef LIGHT_RESPONSE_CACHE_H
#define LIGHT_RESPONSE_CACHE_H

#include "kernel/kernel.h"

/* The columns of one span that are in the cache, if the generation is the cache's own. */
struct cached_range {
    uint32_t generation;
    uint16_t begin, end;
};

/* All zeros for a light that has none. */
struct response_cache {
    wick_size size;
    uint32_t *responses;
    struct cached_range *ranges;
    uint32_t generation;
};

size_t response_cache_bytes(wick_size size);
/* False when memory runs out. The system provides the memory only as it is written. */
bool response_cache_init(struct response_cache *cache, wick_context *context, wick_size size);
void response_cache_free(const struct response_cache *cache, wick_context *context);
void response_cache_clear(struct response_cache *cache);
void response_cache_clear_rect(struct response_cache *cache, wick_rect area, wick_rect rect);

static inline bool response_cache_holds(const struct response_cache *cache, wick_rect area)
{
    return area.width <= cache->size.width && area.height <= cache->size.height;
}

/* How many spans a row of this width may touch. */
static inline int spans_under(int width)
{
    return width / SPAN + 2;
}

static inline struct cached_range *response_cache_range(const struct response_cache *cache,
                                                        wick_rect area, int x, int y)
{
    return cache->ranges + (ptrdiff_t)(y - area.y) * spans_under(cache->size.width) + x / SPAN -
           area.x / SPAN;
}

#endif

#include "light/response_cache.h"

#include "base/memory.h"
#include "base/rect.h"

#include <string.h>

static size_t response_bytes(wick_size size)
{
    return (size_t)size.width * (size_t)size.height * sizeof(uint32_t);
}

static size_t range_bytes(wick_size size)
{
    return (size_t)spans_under(size.width) * (size_t)size.height * sizeof(struct cached_range);
}

size_t response_cache_bytes(wick_size size)
{
    return response_bytes(size) + range_bytes(size);
}

bool response_cache_init(struct response_cache *cache, wick_context *context, wick_size size)
{
    uint32_t *block = memory_get(context, response_cache_bytes(size), 1);
    if (block)
        *cache = (struct response_cache){
            size, block, memset((char *)block + response_bytes(size), 0, range_bytes(size))};
    return block;
}

void response_cache_free(const struct response_cache *cache, wick_context *context)
{
    memory_free(context, cache->responses);
}

void response_cache_clear(struct response_cache *cache)
{
    /* When the count wraps round, old ranges must not become valid again. */
    if (++cache->generation == 0 && cache->ranges)
        memset(cache->ranges, 0, range_bytes(cache->size));
}

void response_cache_clear_rect(struct response_cache *cache, wick_rect area, wick_rect rect)
{
    if (rect_contains(rect, area)) {
        response_cache_clear(cache);
        return;
    }
    rect = rect_intersect(rect, area);
    for (int y = rect.y; y < rect.y + rect.height && response_cache_holds(cache, area); y++)
        for (int x = rect.x & -SPAN; x < rect.x + rect.width; x += SPAN)
            *response_cache_range(cache, area, x, y) = (struct cached_range){0};
}

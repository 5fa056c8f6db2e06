#include "base/memory.h"

#include "base/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    ALIGNMENT = 64,
#ifdef SANITIZED
    ARENA_PAGE_BYTES = 0 /* each block gets its own page, so a test can make any of them fail */
#else
    ARENA_PAGE_BYTES = 16384
#endif
};

/* Leaves room for the few bytes that this file adds to a block. */
static bool total_bytes(size_t count, size_t size, size_t *bytes)
{
    return !__builtin_mul_overflow(count, size, bytes) && *bytes <= PTRDIFF_MAX / 2;
}

void *memory_get(wick_context *context, size_t count, size_t size)
{
    const wick_allocator *allocator = &context->options.allocator;
    size_t bytes;
    if (!total_bytes(count, size, &bytes))
        return NULL;
    uint8_t *raw = allocator->allocate(allocator->user, bytes + ALIGNMENT);
    if (!raw)
        return NULL;
    /* The byte before the block says how far back the allocator's own pointer lies. */
    const size_t gap = ALIGNMENT - (uintptr_t)raw % ALIGNMENT;
    raw[gap - 1] = (uint8_t)gap;
    return raw + gap;
}

void *memory_zeroed(wick_context *context, size_t count, size_t size)
{
    void *block = memory_get(context, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void memory_free(wick_context *context, void *block)
{
    if (!block)
        return;
    const wick_allocator *allocator = &context->options.allocator;
    uint8_t *bytes = block;
    allocator->release(allocator->user, bytes - bytes[-1]);
}

void *memory_grow(wick_context *context, void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity)
        return items;
    const size_t doubled = *capacity * 2 + 8;
    const size_t room = needed > doubled ? needed : doubled;
    void *grown = memory_get(context, room, size);
    if (!grown)
        return NULL;
    if (items)
        memcpy(grown, items, *capacity * size);
    memory_free(context, items);
    *capacity = room;
    return grown;
}

char *memory_format(wick_context *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t bytes = text_formatted_bytes(format, arguments);
    char *text = memory_get(context, bytes, 1);
    if (text)
        vsnprintf(text, bytes, format, arguments);
    va_end(arguments);
    return text;
}

struct arena_page {
    struct arena_page *older;
    size_t used, capacity; /* in cells */
    max_align_t cells[];
};

void *arena_get(struct arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (!total_bytes(count, size, &bytes))
        return NULL;
    const size_t cells = bytes / sizeof(max_align_t) + 1;
    struct arena_page *page = arena->pages;
    if (!page || page->capacity - page->used < cells) {
        const size_t usual = ARENA_PAGE_BYTES / sizeof(max_align_t);
        const size_t capacity = cells > usual ? cells : usual;
        page = memory_get(arena->context, 1, sizeof *page + capacity * sizeof(max_align_t));
        if (!page)
            return NULL;
        *page = (struct arena_page){arena->pages, 0, capacity};
        arena->pages = page;
    }
    void *block = page->cells + page->used;
    page->used += cells;
    return memset(block, 0, bytes);
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t bytes = text_formatted_bytes(format, arguments);
    char *text = arena_get(arena, bytes, 1);
    if (text)
        vsnprintf(text, bytes, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(struct arena *arena)
{
    while (arena->pages) {
        struct arena_page *page = arena->pages;
        arena->pages = page->older;
        memory_free(arena->context, page);
    }
}

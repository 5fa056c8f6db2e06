/* Memory from the context's allocator. All of these return NULL on failure or overflow. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "base/text.h"
#include "wick.h"

/* Aligned for the widest vector, and not cleared. */
void *memory_get(wick_context *context, size_t count, size_t size);
void *memory_zeroed(wick_context *context, size_t count, size_t size);
void memory_free(wick_context *context, void *block);

/* Returns `items` with room for `needed` of them, moved if need be. On failure `items` stays. */
void *memory_grow(wick_context *context, void *items, size_t *capacity, size_t needed, size_t size);

/* A new string, for memory_free. */
PRINTF_LIKE(2, 3) char *memory_format(wick_context *context, const char *format, ...);

/* Many small blocks with one lifetime. Start it as {context}. */
struct arena {
    wick_context *context;
    struct arena_page *pages;
};

/* Zeroed. */
void *arena_get(struct arena *arena, size_t count, size_t size);
PRINTF_LIKE(2, 3) char *arena_format(struct arena *arena, const char *format, ...);
void arena_free(struct arena *arena);

#endif

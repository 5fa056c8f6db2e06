/* PNG files chunk by chunk, straight from the specification and without libpng or libwick. */
#ifndef SUPPORT_PNG_FILES_H
#define SUPPORT_PNG_FILES_H

#include "support/support.h"

struct chunk {
    char name[5]; /* empty at the end of a list */
    const void *bytes;
    size_t count;
};

struct chunk header_chunk(uint32_t width, uint32_t height, int depth, int color_type);
/* `lead` and then the compressed bytes. */
struct chunk deflated_chunk(const char *name, const char *lead, size_t lead_count,
                            const void *bytes, size_t count);
/* Adds IEND. */
#define write_chunks(path, ...) write_chunk_list(path, (const struct chunk[]){__VA_ARGS__, {""}})
void write_chunk_list(const char *path, const struct chunk *chunks);

/* Checks the signature and each CRC. */
const struct chunk *read_chunks(const char *path);
/* NULL if there is none. */
const struct chunk *find_chunk(const struct chunk *chunks, const char *name);

/* As RGBA: of 16 bits if the file has them, and otherwise of 8. */
wick_view decode_png(const char *path);
/* The whole picture as each frame of an APNG leaves it. Frames must replace what is under them. */
const wick_view *decode_apng(const char *path, int *frames);

#endif

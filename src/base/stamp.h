/* The stamp near the end of a file that wick writes: a checksum of the bytes before it. It proves
 * that nobody has edited the file since, which a text chunk that editors copy along cannot. */
#ifndef BASE_STAMP_H
#define BASE_STAMP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    STAMP_BYTES = 16, /* of ASCII text */
    /* The stamp and a format's framing around it must fit in this many bytes at the file's end. */
    STAMP_REACH = 64
};

/* The bytes of a file so far. Start it zeroed. */
struct stamp {
    uint64_t length;
    uint32_t checksum;
    char text[STAMP_BYTES + 1];
};

void stamp_add(struct stamp *stamp, const void *bytes, size_t count);
const char *stamp_text(struct stamp *stamp);

/* Whether the file is exactly as wick wrote it, whatever its format. */
bool stamp_is_intact(const char *path);

#endif

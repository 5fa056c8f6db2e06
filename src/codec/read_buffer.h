/* Hands out an input's bytes in pieces of any size, without a system call or a lock for each. */
#ifndef CODEC_READ_BUFFER_H
#define CODEC_READ_BUFFER_H

#include "codec/input.h"

/* Start it as {input}. It reads ahead, so nothing else may read the input afterwards. */
struct read_buffer {
    struct input *input;
    uint8_t *bytes;
    size_t capacity, next, end;
};

bool read_buffer_refill(struct read_buffer *buffer, size_t count);
void read_buffer_free(struct read_buffer *buffer);

/* The next `count` bytes, which last until the next call. On NULL, input_fault gives the cause. */
static inline const uint8_t *read_buffer_take(struct read_buffer *buffer, size_t count)
{
    if (buffer->end - buffer->next <= count && !read_buffer_refill(buffer, count))
        return NULL;
    buffer->next += count;
    return buffer->bytes + buffer->next - count;
}

#endif

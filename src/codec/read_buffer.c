#include "codec/read_buffer.h"

#include "base/memory.h"

#include <errno.h>
#include <string.h>

enum {
    READ_AHEAD_BYTES = 1 << 15
};

bool read_buffer_refill(struct read_buffer *buffer, size_t count)
{
    uint8_t *bytes = memory_grow(buffer->input->context, buffer->bytes, &buffer->capacity,
                                 count + READ_AHEAD_BYTES, 1);
    if (!bytes) {
        buffer->input->error = ENOMEM;
        return false;
    }
    const size_t kept = buffer->end - buffer->next;
    memmove(bytes, bytes + buffer->next, kept);
    buffer->bytes = bytes;
    buffer->next = 0;
    buffer->end = kept + input_read(buffer->input, bytes + kept, buffer->capacity - kept);
    return buffer->end >= count;
}

void read_buffer_free(struct read_buffer *buffer)
{
    if (buffer->bytes)
        memory_free(buffer->input->context, buffer->bytes);
}

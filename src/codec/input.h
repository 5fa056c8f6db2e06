/* The bytes of a file, a pipe or a block of memory, which can be looked at before they are read. */
#ifndef CODEC_INPUT_H
#define CODEC_INPUT_H

#include "base/system.h"
#include "wick.h"

/* The ends of messages. */
#define COPY_AGAIN "copy or export it again"
#define CANNOT_READ "which wick cannot read; export it as PNG"

struct input {
    wick_context *context;
    const char *path;
    FILE *stream; /* NULL for memory, all of which is at `start` */
    struct file_facts facts;
    const uint8_t *start; /* the file's first bytes, as far as they have been looked at */
    uint8_t *start_copy;  /* owns `start`, unless that is the caller's memory */
    size_t start_count, start_capacity, start_read;
    uint64_t passed; /* bytes read straight from the stream */
    char *buffer;    /* for the stream */
    int error;       /* errno, from when bytes last failed to come; 0 at a plain end */
};

/* `path` must outlive the input, which needs closing even after a failure. */
wick_status input_open(wick_context *context, const char *path, struct input *input,
                       wick_report *report);
/* `name`, for messages, and the bytes must outlive the input. */
void input_open_memory(wick_context *context, const char *name, const void *bytes, size_t count,
                       struct input *input);
void input_close(struct input *input);

/* Before any read: brings the first `count` bytes to `start`, if there are so many. */
bool input_peek(struct input *input, size_t count);
/* The same for the whole file. False only after an error. */
bool input_peek_all(struct input *input);
/* Goes back to the first byte. It must be called before any read too, since a pipe can only go back
 * by being held whole. False after an error. */
bool input_rewind(struct input *input);
/* Whether it is at least so long, which catches a small file that claims to be a huge
 * picture before memory is spent on it. */
bool input_holds(struct input *input, uint64_t count);
/* Returns how many there were. */
size_t input_read(struct input *input, void *to, size_t count);
bool input_skip(struct input *input, size_t count);
/* Moves to a place that has been looked at, or to any place once the input has been rewound. */
bool input_seek(struct input *input, uint64_t place);
/* Says why bytes failed to come. */
wick_status input_fault(const struct input *input, wick_report *report);

#endif

#include "codec/input.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/report.h"

#include <errno.h>
#include <string.h>

enum {
    BUFFER_BYTES = 1 << 16
};

wick_status input_open(wick_context *context, const char *path, struct input *input,
                       wick_report *report)
{
    *input = (struct input){context, path};
    const wick_status status = file_open(path, &input->stream, report);
    if (status != WICK_OK)
        return status;
    input->facts = system_stream_facts(input->stream);
    if (input->facts.kind == FILE_SPECIAL && system_is_terminal(input->stream))
        return report_fault(report, WICK_ERROR_FILE, path,
                            "is a terminal; name an image file, or pipe one in");
    if (input->stream == stdin)
        return WICK_OK;
    const bool small = input->facts.kind == FILE_REGULAR && input->facts.bytes < BUFSIZ;
    const size_t bytes = small ? BUFSIZ : BUFFER_BYTES;
    input->buffer = memory_get(context, bytes, 1);
    if (!input->buffer)
        return report_no_memory(report, path);
    setvbuf(input->stream, input->buffer, _IOFBF, bytes);
    return WICK_OK;
}

void input_open_memory(wick_context *context, const char *name, const void *bytes, size_t count,
                       struct input *input)
{
    *input = (struct input){context, name, .facts = {.kind = FILE_REGULAR, .bytes = count},
                            .start = bytes, .start_count = count};
}

void input_close(struct input *input)
{
    if (input->stream)
        system_close(input->stream);
    memory_free(input->context, input->buffer);
    memory_free(input->context, input->start_copy);
    *input = (struct input){input->context, input->path};
}

static size_t read_stream(struct input *input, void *to, size_t count)
{
    if (!input->stream)
        return 0;
    const size_t got = fread(to, 1, count, input->stream);
    if (got < count && ferror(input->stream))
        input->error = errno;
    return got;
}

bool input_peek(struct input *input, size_t count)
{
    while (input->start_count < count) {
        if (!input->stream)
            return false;
        const size_t missing = count - input->start_count;
        const size_t step = missing < BUFFER_BYTES ? missing : BUFFER_BYTES;
        uint8_t *start = memory_grow(input->context, input->start_copy, &input->start_capacity,
                                     input->start_count + step, 1);
        if (!start) {
            input->error = ENOMEM;
            return false;
        }
        input->start = input->start_copy = start;
        const size_t got = read_stream(input, start + input->start_count, step);
        input->start_count += got;
        if (got < step)
            return false;
    }
    return true;
}

bool input_peek_all(struct input *input)
{
    input_peek(input, SIZE_MAX);
    return !input->error;
}

bool input_rewind(struct input *input)
{
    return (input->facts.kind == FILE_REGULAR || input_peek_all(input)) && input_seek(input, 0);
}

bool input_holds(struct input *input, uint64_t count)
{
    if (input->facts.kind == FILE_REGULAR)
        return input->facts.bytes >= count;
    /* Bytes that were read without a look count too, but are not in `start`. */
    return count <= input->passed || input_peek(input, (size_t)(count - input->passed));
}

size_t input_read(struct input *input, void *to, size_t count)
{
    const size_t waiting = input->start_count - input->start_read;
    const size_t early = count < waiting ? count : waiting;
    if (early)
        memcpy(to, input->start + input->start_read, early);
    input->start_read += early;
    const size_t late = read_stream(input, (uint8_t *)to + early, count - early);
    input->passed += late;
    return early + late;
}

bool input_skip(struct input *input, size_t count)
{
    for (uint8_t unwanted[BUFSIZ]; count > 0;) {
        const size_t step = count < sizeof unwanted ? count : sizeof unwanted;
        if (input_read(input, unwanted, step) < step)
            return false;
        count -= step;
    }
    return true;
}

bool input_seek(struct input *input, uint64_t place)
{
    input->start_read = place < input->start_count ? (size_t)place : input->start_count;
    const uint64_t passed = place - input->start_read;
    if (passed == input->passed)
        return true;
    if (!input->stream || input->facts.kind != FILE_REGULAR)
        return false;
    /* The step is relative, since standard input may have started in the middle of its file. */
    if (fseeko(input->stream, (off_t)passed - (off_t)input->passed, SEEK_CUR) != 0) {
        input->error = errno;
        return false;
    }
    input->passed = passed;
    return true;
}

wick_status input_fault(const struct input *input, wick_report *report)
{
    if (input->error == ENOMEM)
        return report_no_memory(report, input->path);
    if (!input->error)
        return report_fault(report, WICK_ERROR_DATA, input->path,
                            "is truncated: it ends before its picture does; " COPY_AGAIN);
    errno = input->error;
    return file_fault(report, input->path, "read");
}

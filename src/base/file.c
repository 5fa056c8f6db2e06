#include "base/file.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"

#include <errno.h>
#include <string.h>

wick_status file_fault(wick_report *report, const char *path, const char *verb)
{
    const int cause = errno;
    if (cause == EINTR)
        return WICK_CANCELLED;
    return report_fault(report, WICK_ERROR_FILE, path, "cannot %s: %s", verb, strerror(cause));
}

wick_status file_open(const char *path, FILE **stream, wick_report *report)
{
    *stream = system_open_to_read(path);
    if (!*stream)
        return file_fault(report, path, "open");
    if (system_stream_facts(*stream).kind != FILE_FOLDER)
        return WICK_OK;
    system_close(*stream);
    *stream = NULL;
    return report_fault(report, WICK_ERROR_FILE, path, "is a folder; name the files in it");
}

static wick_status read_stream(wick_context *context, FILE *stream, const char *path, size_t limit,
                               struct file_bytes *file, wick_report *report)
{
    const uint64_t stated = system_stream_facts(stream).bytes;
    size_t capacity = 0;
    while (stated <= limit && file->count <= limit) {
        const size_t needed = (file->count > stated ? file->count : (size_t)stated) + BUFSIZ;
        char *bytes = memory_grow(context, file->bytes, &capacity, needed, 1);
        if (!bytes)
            return report_no_memory(report, path);
        file->bytes = bytes;
        file->count += fread(bytes + file->count, 1, capacity - file->count - 1, stream);
        bytes[file->count] = '\0';
        if (ferror(stream))
            return file_fault(report, path, "read");
        if (feof(stream) && file->count <= limit)
            return WICK_OK;
    }
    return report_fault(report, WICK_ERROR_LIMIT, path, "is past the limit of %zu MiB",
                        limit >> 20);
}

wick_status file_read_all(wick_context *context, const char *path, size_t limit,
                          struct file_bytes *file, wick_report *report)
{
    FILE *stream;
    *file = (struct file_bytes){0};
    wick_status status = file_open(path, &stream, report);
    if (status != WICK_OK)
        return status;
    status = read_stream(context, stream, path, limit, file, report);
    system_close(stream);
    if (status != WICK_OK) {
        memory_free(context, file->bytes);
        *file = (struct file_bytes){0};
    }
    return status;
}

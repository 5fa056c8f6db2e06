#include "base/output.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/report.h"
#include "base/stamp.h"

#include <errno.h>

enum {
    MAX_LINKS = 40,
    MAX_NAME_TRIES = 100,
    BUFFER_BYTES = 1 << 14 /* takes a sprite to the disk in one call */
};

struct output {
    wick_context *context;
    unsigned flags;
    bool kept;
    bool failed;      /* some bytes were lost, so it must never be committed */
    bool unstamped;   /* it is an artist's file, changed in place */
    bool overwrites;  /* the commit copies the bytes into the old file, instead of renaming */
    uint64_t version; /* of the file that is replaced in place, or 0 */
    struct stamp stamp;
    FILE *stream;    /* NULL once finished */
    char *target;    /* the path, with a link at its end followed */
    char *temporary; /* NULL unless that file exists */
    char buffer[BUFFER_BYTES];
    char path[];
};

static wick_status write_fault(const struct output *output, wick_report *report)
{
    return file_fault(report, path_is_stream(output->path) ? "standard output" : output->path,
                      "write");
}

/* Renaming onto a link would replace the link. Its file need not exist yet. */
static wick_status find_target(struct output *output, wick_report *report)
{
    char link[SYSTEM_PATH_BYTES];
    output->target = memory_format(output->context, "%s", output->path);
    for (int links = 0; output->target && system_read_link(output->target, link); links++) {
        if (links == MAX_LINKS) {
            errno = ELOOP;
            return write_fault(output, report);
        }
        char *from = output->target;
        const int folder = system_is_absolute(link) ? 0 : (int)path_folder_length(from);
        output->target = memory_format(output->context, "%.*s%s", folder, from, link);
        memory_free(output->context, from);
    }
    return output->target ? WICK_OK : report_no_memory(report, output->path);
}

/* Making a parent that exists can fail with other errors than EEXIST, so only the result for the
 * last folder counts. */
static bool make_folders(char *path)
{
    bool made = true;
    for (char *end = path + 1; *end; end++) {
        const char separator = *end;
        if (!system_is_separator(separator))
            continue;
        *end = '\0';
        made = system_make_folder(path);
        *end = separator;
    }
    return made;
}

/* The name does not include the target's, which may already be as long as a name can be. */
static wick_status create_temporary(struct output *output, wick_report *report)
{
    for (int tries = 1;; tries++) {
        char *name = memory_format(output->context, "%.*s.wick-%lx-%jx-%d.tmp",
                                   (int)path_folder_length(output->target), output->target,
                                   system_process_id(), (uintmax_t)(uintptr_t)output, tries);
        if (!name)
            return report_no_memory(report, output->path);
        output->stream = system_create_new(name);
        if (!output->stream && errno == ENOENT && make_folders(name))
            output->stream = system_create_new(name);
        if (output->stream) {
            setvbuf(output->stream, output->buffer, _IOFBF, sizeof output->buffer);
            output->temporary = name;
            return WICK_OK;
        }
        const wick_status status =
            errno == EEXIST && tries < MAX_NAME_TRIES ? WICK_OK : write_fault(output, report);
        memory_free(output->context, name);
        if (status != WICK_OK)
            return status;
    }
}

static wick_status open_directly(struct output *output, const char *path, wick_report *report)
{
    output->stream = system_open_to_write(path);
    if (!output->stream)
        return write_fault(output, report);
    if (output->flags & OUTPUT_BINARY && system_is_terminal(output->stream))
        return report_fault(report, WICK_ERROR_USAGE, output->path,
                            "is a terminal, which cannot show these bytes; name a file, or pipe "
                            "them to a program");
    return WICK_OK;
}

static wick_status open_over_file(struct output *output, struct file_facts old, wick_report *report)
{
    /* Names such as /dev/stdout and /dev/fd/3 are links to files that someone holds open. */
    if (strcmp(output->target, output->path) != 0) {
        if (file_is_same(old, system_stream_facts(stdout)))
            return open_directly(output, "-", report);
        if (system_file_facts(output->target).kind == FILE_MISSING)
            return open_directly(output, output->path, report);
    }
    output->kept = output->flags & OUTPUT_NO_CLOBBER;
    if (output->kept)
        return WICK_OK;
    if (!system_can_write(output->path) || !(old.permissions & 0222))
        return report_fault(report, WICK_ERROR_FILE, output->path,
                            "is read-only; make it writable, or name another output");
    const wick_status status = create_temporary(output, report);
    if (status != WICK_OK)
        return status;
    const bool alike = system_copy_attributes(output->path, output->stream) && old.names <= 1;
    output->overwrites = output->version && !alike;
    output->unstamped = output->version && !stamp_is_intact(output->path);
    return WICK_OK;
}

static wick_status open_stream(struct output *output, wick_report *report)
{
    const char *path = output->path;
    if (path_is_stream(path))
        return open_directly(output, path, report);
    if (!path[0])
        return report_fault(report, WICK_ERROR_USAGE, NULL, "the output's name is empty");
    const struct file_facts old = system_file_facts(path);
    if (old.kind == FILE_SPECIAL)
        return open_directly(output, path, report);
    if (old.kind == FILE_FOLDER || !path_name(path)[0])
        return report_fault(report, WICK_ERROR_FILE, path, "is a folder; name a file in it");
    const wick_status status = find_target(output, report);
    if (status != WICK_OK)
        return status;
    return old.kind == FILE_MISSING ? create_temporary(output, report)
                                    : open_over_file(output, old, report);
}

wick_status output_open_sink(wick_context *context, wick_sink sink, unsigned flags,
                             struct output **output, wick_report *report)
{
    const char *path = sink.path;
    *output = NULL;
    if (wick_context_cancelled(context))
        return WICK_CANCELLED;
    const size_t path_bytes = strlen(path) + 1;
    struct output *made = memory_get(context, 1, sizeof *made + path_bytes);
    if (!made)
        return report_no_memory(report, path);
    memset(made, 0, offsetof(struct output, buffer));
    made->context = context;
    made->flags = flags | (sink.no_clobber ? OUTPUT_NO_CLOBBER : 0);
    made->version = sink.in_place;
    memcpy(made->path, path, path_bytes);
    const wick_status status = open_stream(made, report);
    if (status == WICK_OK)
        *output = made;
    else
        output_close(made);
    return status;
}

wick_status output_open(wick_context *context, const char *path, unsigned flags,
                        struct output **output, wick_report *report)
{
    return output_open_sink(context, (wick_sink){.path = path}, flags, output, report);
}

const char *output_stamp(struct output *output)
{
    return output->unstamped ? NULL : stamp_text(&output->stamp);
}

bool output_is_kept(const struct output *output)
{
    return output->kept;
}

const char *output_path(const struct output *output)
{
    return output->path;
}

wick_status output_write(struct output *output, const void *bytes, size_t count,
                         wick_report *report)
{
    if (wick_context_cancelled(output->context))
        return WICK_CANCELLED;
    if (output->kept || !count)
        return WICK_OK;
    stamp_add(&output->stamp, bytes, count);
    if (fwrite(bytes, 1, count, output->stream) == count)
        return WICK_OK;
    output->failed = true;
    return write_fault(output, report);
}

wick_status output_finish(struct output *output, wick_report *report)
{
    FILE *stream = output->stream;
    if (output->failed)
        return WICK_ERROR_FILE;
    if (!stream)
        return WICK_OK;
    if (wick_context_cancelled(output->context))
        return WICK_CANCELLED;
    output->stream = NULL;
    output->failed = !system_close(stream);
    return output->failed ? write_fault(output, report) : WICK_OK;
}

/* Copies from `start` to the end. */
static bool copy_bytes(struct output *output, FILE *from, FILE *to, uint64_t start)
{
    if (fseeko(from, (off_t)start, SEEK_SET) != 0 || fseeko(to, (off_t)start, SEEK_SET) != 0)
        return false;
    for (size_t count; (count = fread(output->buffer, 1, sizeof output->buffer, from));)
        if (fwrite(output->buffer, 1, count, to) != count)
            return false;
    return !ferror(from);
}

/* The file grows before any of its bytes change, so a full disk leaves it as it was. After any
 * later failure the temporary file is the only whole copy, and stays. */
static wick_status overwrite_stream(struct output *output, FILE *from, FILE *to,
                                    wick_report *report)
{
    const uint64_t old_length = system_stream_facts(to).bytes;
    setvbuf(to, NULL, _IONBF, 0);
    if (!copy_bytes(output, from, to, old_length)) {
        const wick_status status = write_fault(output, report);
        system_set_length(to, old_length);
        return status;
    }
    if (copy_bytes(output, from, to, 0) && system_set_length(to, output->stamp.length))
        return WICK_OK;
    report_add(report, WICK_ERROR_FILE, WICK_REASON_OTHER, output->path,
               "cannot write: %s; the whole result is in %s", strerror(errno), output->temporary);
    memory_free(output->context, output->temporary);
    output->temporary = NULL;
    return WICK_ERROR_FILE;
}

/* Keeps what a new file cannot be given: hard links, or an owner other than the user. */
static wick_status overwrite(struct output *output, wick_report *report)
{
    FILE *from = system_open_to_read(output->temporary);
    FILE *to = from ? system_open_to_update(output->target) : NULL;
    wick_status status =
        to ? overwrite_stream(output, from, to, report) : write_fault(output, report);
    if (to && !system_close(to) && status == WICK_OK)
        status = write_fault(output, report);
    if (from)
        system_close(from);
    return status;
}

/* A finished output ignores cancellation, so that a set of files is committed as a whole. */
wick_status output_commit(struct output *output, wick_report *report)
{
    const wick_status status = output_finish(output, report);
    if (status != WICK_OK || !output->temporary)
        return status;
    if (output->version && output->version != file_version(system_file_facts(output->path)))
        return report_fault(report, WICK_ERROR_FILE, output->path,
                            "was changed by another program while wick worked on it, and is left "
                            "as that program saved it; run the command again");
    if (output->overwrites)
        return overwrite(output, report);
    const bool replace = !(output->flags & OUTPUT_NO_CLOBBER);
    if (!system_rename(output->temporary, output->target, replace))
        return !replace && errno == EEXIST ? WICK_OK : write_fault(output, report);
    memory_free(output->context, output->temporary);
    output->temporary = NULL;
    return WICK_OK;
}

void output_close(struct output *output)
{
    if (!output)
        return;
    if (output->stream)
        system_close(output->stream);
    if (output->temporary)
        system_remove(output->temporary);
    memory_free(output->context, output->temporary);
    memory_free(output->context, output->target);
    memory_free(output->context, output);
}

void output_put_text(void *text_output, const char *text)
{
    struct text_output *to = text_output;
    if (to->status == WICK_OK)
        to->status = output_write(to->output, text, strlen(text), to->report);
}

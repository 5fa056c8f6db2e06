/* Files and commands. */
#include "support/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void write_bytes(const char *path, const void *bytes, size_t count)
{
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0,
                  "cannot write %s", path);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

char *read_bytes(const char *path, size_t *count)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", path);
    const size_t size = (size_t)ftell(file);
    char *bytes = test_memory(size + 1);
    rewind(file);
    ck_assert_uint_eq(fread(bytes, 1, size, file), size);
    fclose(file);
    if (count)
        *count = size;
    return bytes;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    ck_assert_msg(value && *value, "%s is not set; run the tests through make", name);
    return value;
}

const char *project_path(const char *relative)
{
    return test_format("%s/%s", setting("PROJECT"), relative);
}

const char *corpus_path(const char *relative)
{
    return test_format("%s/%s", setting("CORPUS"), relative);
}

struct outcome run(const char *format, ...)
{
    char *command;
    va_list arguments;
    va_start(arguments, format);
    ck_assert_int_ge(vasprintf(&command, format, arguments), 0);
    va_end(arguments);
    /* The streams land beside the test's folder, so that a test can list what a command left. */
    char *folder = getcwd(NULL, 0);
    const char *out = test_format("%s.out", folder), *err = test_format("%s.err", folder);
    const int ended = system(
        test_format("PATH=\"${WICK%%/*}:$PATH\"; { %s\n} </dev/null >%s 2>%s", command, out, err));
    free(folder);
    free(command);
    return (struct outcome){WIFEXITED(ended) ? WEXITSTATUS(ended) : 128 + WTERMSIG(ended),
                            read_bytes(out, NULL), read_bytes(err, NULL)};
}

const char *assert_outcome_at(struct outcome outcome, int status, const char *words,
                              const char *file, int line)
{
    const bool said = words ? strstr(outcome.err, words) != NULL : !*outcome.err;
    ck_assert_msg(outcome.status == status && said,
                  "%s:%d: wanted status %d and \"%s\", got %d:\n%.1500s%.500s", file, line, status,
                  words ? words : "", outcome.status, outcome.err, outcome.out);
    return outcome.out;
}

/* All that the library asks of the operating system. Paths are UTF-8. A call that returns false or
 * NULL leaves the cause in errno. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    SYSTEM_PATH_BYTES = 4096
};

enum file_kind {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_SPECIAL /* a device, pipe or socket */
};

struct file_facts {
    enum file_kind kind;
    uint64_t device, number; /* together, the same for every name of one file */
    uint64_t bytes;
    int64_t changed; /* in nanoseconds; only to compare */
    unsigned permissions;
    unsigned names; /* more than 1 if it has hard links */
};

static inline bool file_is_same(struct file_facts a, struct file_facts b)
{
    return a.kind == b.kind && a.device == b.device && a.number == b.number;
}

/* A hash that differs once the file has been written to, replaced, made or removed. Never 0. */
uint64_t file_version(struct file_facts facts);

/* Like malloc, and released by free. */
void *system_allocate(size_t bytes);

int system_core_count(void);
double system_seconds(void);
void system_sleep(double seconds);

bool system_is_separator(char letter);
bool system_is_absolute(const char *path);
/* Like strcmp, but ignores letter case on systems whose file systems usually do. */
int system_compare_names(const char *a, const char *b);

/* Follows links. */
struct file_facts system_file_facts(const char *path);
struct file_facts system_stream_facts(FILE *stream);
bool system_is_terminal(FILE *stream);
bool system_can_write(const char *path);
/* The absolute path of something that exists, with no links, "." or "..". */
bool system_real_path(const char *path, char real[SYSTEM_PATH_BYTES]);
/* What a symbolic link points to; false for anything else. */
bool system_read_link(const char *path, char target[SYSTEM_PATH_BYTES]);

/* Binary streams, for which "-" is standard input or output. */
FILE *system_open_to_read(const char *path);
FILE *system_open_to_write(const char *path);
/* Opens a file that exists for writing, and leaves its bytes as they are. */
FILE *system_open_to_update(const char *path);
/* Fails with EEXIST if the path is taken. */
FILE *system_create_new(const char *path);
/* Only flushes standard output, and leaves standard input open. */
bool system_close(FILE *stream);

/* Flushes the stream, and cuts or extends its file to this length. */
bool system_set_length(FILE *stream, uint64_t bytes);

/* Gives a new file the owner, group, mode, access list and extended attributes of the file at
 * `from`, as far as it can. False if any of them could not be given. */
bool system_copy_attributes(const char *from, FILE *to);
/* Succeeds if the folder is there already. */
bool system_make_folder(const char *path);
/* In one step. Without `replace`, fails with EEXIST if `to` is taken. */
bool system_rename(const char *from, const char *to, bool replace);
bool system_remove(const char *path);
/* Sets the time of modification to now. */
bool system_touch(const char *path);
unsigned long system_process_id(void);

/* Calls `visit` with each name but "." and "..", in no order, until it returns false. */
bool system_list_folder(const char *path, bool (*visit)(void *data, const char *name), void *data);

#endif

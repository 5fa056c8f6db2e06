#define _GNU_SOURCE
#include "base/system.h"

#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif
#ifdef __APPLE__
#include <copyfile.h>
#define st_ctim st_ctimespec
#endif

/* Page faults are half the time of a large job in memory, and huge pages take far fewer. */
void *system_allocate(size_t bytes)
{
#ifdef MADV_HUGEPAGE
    const size_t huge_page = (size_t)2 << 20;
    if (bytes >= huge_page) {
        void *block;
        if (posix_memalign(&block, huge_page, bytes) != 0)
            return NULL;
        madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);
        return block;
    }
#endif
    return malloc(bytes);
}

int system_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

bool system_is_separator(char letter)
{
    return letter == '/';
}

bool system_is_absolute(const char *path)
{
    return path[0] == '/';
}

int system_compare_names(const char *a, const char *b)
{
#ifdef __APPLE__
    return strcasecmp(a, b);
#else
    return strcmp(a, b);
#endif
}

static struct file_facts facts_of(const struct stat *status)
{
    const mode_t mode = status->st_mode;
    return (struct file_facts){
        .kind = S_ISREG(mode)   ? FILE_REGULAR
                : S_ISDIR(mode) ? FILE_FOLDER
                                : FILE_SPECIAL,
        .device = (uint64_t)status->st_dev,
        .number = status->st_ino,
        .bytes = (uint64_t)status->st_size,
        .changed = status->st_ctim.tv_sec * INT64_C(1000000000) + status->st_ctim.tv_nsec,
        .permissions = mode & 0777,
        .names = (unsigned)status->st_nlink,
    };
}

struct file_facts system_file_facts(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? facts_of(&status) : (struct file_facts){FILE_MISSING};
}

struct file_facts system_stream_facts(FILE *stream)
{
    struct stat status;
    return fstat(fileno(stream), &status) == 0 ? facts_of(&status)
                                               : (struct file_facts){FILE_MISSING};
}

bool system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

bool system_can_write(const char *path)
{
    return access(path, W_OK) == 0;
}

bool system_real_path(const char *path, char real[SYSTEM_PATH_BYTES])
{
    return realpath(path, real) != NULL;
}

bool system_read_link(const char *path, char target[SYSTEM_PATH_BYTES])
{
    const ssize_t length = readlink(path, target, SYSTEM_PATH_BYTES - 1);
    if (length >= 0)
        target[length] = '\0';
    return length >= 0;
}

FILE *system_open_to_read(const char *path)
{
    return path_is_stream(path) ? stdin : fopen(path, "rbe");
}

FILE *system_open_to_write(const char *path)
{
    return path_is_stream(path) ? stdout : fopen(path, "wbe");
}

FILE *system_open_to_update(const char *path)
{
    return fopen(path, "r+be");
}

FILE *system_create_new(const char *path)
{
    return fopen(path, "wbxe");
}

#ifdef __linux__
/* An access list is an extended attribute too, and a new file may inherit one from its folder. */
static bool copy_extended_attributes(const char *from, int to)
{
    fremovexattr(to, "system.posix_acl_access");
    ssize_t length = listxattr(from, NULL, 0);
    if (length <= 0)
        return length == 0 || errno == ENOTSUP;
    char *names = malloc(XATTR_LIST_MAX + XATTR_SIZE_MAX);
    length = names ? listxattr(from, names, XATTR_LIST_MAX) : -1;
    bool copied = length >= 0;
    for (ssize_t at = 0; at < length; at += (ssize_t)strlen(names + at) + 1) {
        char *value = names + XATTR_LIST_MAX;
        const ssize_t size = getxattr(from, names + at, value, XATTR_SIZE_MAX);
        copied &= size >= 0 && fsetxattr(to, names + at, value, (size_t)size, 0) == 0;
    }
    free(names);
    return copied;
}
#elif defined(__APPLE__)
static bool copy_extended_attributes(const char *from, int to)
{
    const int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0)
        return false;
    const bool copied = fcopyfile(source, to, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0;
    close(source);
    return copied;
}
#else
#define copy_extended_attributes(from, to) false
#endif

/* The mode comes last, since a change of owner clears some of its bits. */
bool system_copy_attributes(const char *from, FILE *to)
{
    struct stat old, made;
    const int file = fileno(to);
    if (stat(from, &old) != 0 || fstat(file, &made) != 0)
        return false;
    bool copied = made.st_gid == old.st_gid || fchown(file, (uid_t)-1, old.st_gid) == 0;
    copied &= made.st_uid == old.st_uid || fchown(file, old.st_uid, (gid_t)-1) == 0;
    copied &= copy_extended_attributes(from, file);
    return fchmod(file, old.st_mode & 07777) == 0 && copied;
}

bool system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

bool system_rename(const char *from, const char *to, bool replace)
{
    if (!replace) {
        if (link(from, to) == 0)
            return unlink(from) == 0;
        /* On a file system with no hard links, testing for the file first is the best we can do. */
        if (errno == EEXIST || access(to, F_OK) == 0) {
            errno = EEXIST;
            return false;
        }
    }
    return rename(from, to) == 0;
}

bool system_remove(const char *path)
{
    return remove(path) == 0;
}

bool system_touch(const char *path)
{
    return utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

bool system_list_folder(const char *path, bool (*visit)(void *data, const char *name), void *data)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && !visit(data, name))
            break;
    }
    closedir(folder);
    return true;
}

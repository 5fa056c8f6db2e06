/* Paths go through the wide calls, so that UTF-8 works whatever the host program's code page. */
#include "base/system.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum {
    RENAME_TRIES = 10,
    RENAME_PAUSE_MILLISECONDS = 30,
    /* Others may save over, rename or delete a file that wick has open, as they can elsewhere. */
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE
};

struct wide_path {
    wchar_t text[SYSTEM_PATH_BYTES];
};

static int errno_for(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_INVALID_NAME:
        return EINVAL;
    default:
        return EIO;
    }
}

static bool checked(BOOL succeeded)
{
    if (!succeeded)
        errno = errno_for(GetLastError());
    return succeeded;
}

static bool has_drive(const char *path)
{
    const char letter = path[0] | ('a' - 'A');
    return letter >= 'a' && letter <= 'z' && path[1] == ':';
}

/* A bare "C:" is only ever the first step of a path from that drive's root. */
static bool widen(const char *path, struct wide_path *wide)
{
    if (strcmp(path, "/dev/null") == 0)
        path = "NUL";
    if (!checked(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text,
                                     SYSTEM_PATH_BYTES)))
        return false;
    if (has_drive(path) && !path[2])
        wcscat(wide->text, L"\\");
    return true;
}

static bool narrow(const wchar_t *wide, char path[SYSTEM_PATH_BYTES])
{
    return checked(WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, SYSTEM_PATH_BYTES, NULL, NULL));
}

/* Opens folders too. NULL on failure. */
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition)
{
    struct wide_path wide;
    if (!widen(path, &wide))
        return NULL;
    const HANDLE file = CreateFileW(wide.text, access, SHARE_ALL, NULL, disposition,
                                    FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return checked(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

/* For FindClose; NULL on failure. */
static HANDLE start_search(const char *pattern, WIN32_FIND_DATAW *first)
{
    struct wide_path wide;
    if (!widen(pattern, &wide))
        return NULL;
    const HANDLE search = FindFirstFileW(wide.text, first);
    return checked(search != INVALID_HANDLE_VALUE) ? search : NULL;
}

static HANDLE handle_of(FILE *stream)
{
    return (HANDLE)_get_osfhandle(_fileno(stream));
}

void *system_allocate(size_t bytes)
{
    return malloc(bytes);
}

int system_core_count(void)
{
    DWORD_PTR allowed, all;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed)
        return __builtin_popcountll(allowed);
    return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

bool system_is_separator(char letter)
{
    return letter == '/' || letter == '\\';
}

bool system_is_absolute(const char *path)
{
    return system_is_separator(path[0]) || has_drive(path);
}

int system_compare_names(const char *a, const char *b)
{
    return _stricmp(a, b);
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static struct file_facts facts_of(HANDLE file)
{
    const DWORD type = GetFileType(file);
    BY_HANDLE_FILE_INFORMATION about;
    if (type != FILE_TYPE_DISK)
        return (struct file_facts){FILE_SPECIAL, .device = type};
    if (!checked(GetFileInformationByHandle(file, &about)))
        return (struct file_facts){FILE_MISSING};
    const FILETIME written = about.ftLastWriteTime;
    return (struct file_facts){
        .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR,
        .device = about.dwVolumeSerialNumber,
        .number = joined(about.nFileIndexHigh, about.nFileIndexLow),
        .bytes = joined(about.nFileSizeHigh, about.nFileSizeLow),
        .changed = (int64_t)(joined(written.dwHighDateTime, written.dwLowDateTime) * 100),
        .permissions = about.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666,
        .names = about.nNumberOfLinks,
    };
}

struct file_facts system_file_facts(const char *path)
{
    /* Opening a named pipe, even to read its attributes, would use up its connection. */
    static const char pipes[] = "\\\\.\\pipe\\";
    if (strncmp(path, pipes, strlen(pipes)) == 0)
        return (struct file_facts){FILE_SPECIAL, .device = FILE_TYPE_PIPE};
    const HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!file)
        return (struct file_facts){FILE_MISSING};
    const struct file_facts facts = facts_of(file);
    CloseHandle(file);
    return facts;
}

struct file_facts system_stream_facts(FILE *stream)
{
    return facts_of(handle_of(stream));
}

bool system_is_terminal(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool system_can_write(const char *path)
{
    struct wide_path wide;
    return widen(path, &wide) && _waccess(wide.text, W_OK) == 0;
}

/* Windows gives \\?\C:\art or \\?\UNC\host\art, in which a "/" added later would not separate. */
static const wchar_t *in_plain_form(wchar_t *path)
{
    static const wchar_t local[] = L"\\\\?\\", remote[] = L"\\\\?\\UNC\\";
    if (wcsncmp(path, remote, wcslen(remote)) != 0)
        return path + wcslen(local);
    wchar_t *plain = path + wcslen(remote) - 2;
    *plain = L'\\';
    return plain;
}

bool system_real_path(const char *path, char real[SYSTEM_PATH_BYTES])
{
    struct wide_path wide;
    const HANDLE file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (!file)
        return false;
    const DWORD length = GetFinalPathNameByHandleW(file, wide.text, SYSTEM_PATH_BYTES, 0);
    const bool found = checked(length && length < SYSTEM_PATH_BYTES);
    CloseHandle(file);
    return found && narrow(in_plain_form(wide.text), real);
}

/* Files on a cloud drive are reparse points too, but they are not links. */
bool system_read_link(const char *path, char target[SYSTEM_PATH_BYTES])
{
    WIN32_FIND_DATAW entry;
    const HANDLE search = start_search(path, &entry);
    if (!search)
        return false;
    FindClose(search);
    return entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(entry.dwReserved0) && system_real_path(path, target);
}

static FILE *open_stream(const char *path, DWORD access, DWORD disposition)
{
    const HANDLE file = open_handle(path, access, disposition);
    if (!file)
        return NULL;
    const int descriptor = _open_osfhandle((intptr_t)file, _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0) {
        CloseHandle(file);
        return NULL;
    }
    FILE *stream = _fdopen(descriptor, access == GENERIC_READ ? "rb" : "wb");
    if (!stream)
        _close(descriptor);
    return stream;
}

static FILE *made_binary(FILE *stream)
{
    _setmode(_fileno(stream), _O_BINARY);
    return stream;
}

FILE *system_open_to_read(const char *path)
{
    return path_is_stream(path) ? made_binary(stdin)
                                : open_stream(path, GENERIC_READ, OPEN_EXISTING);
}

FILE *system_open_to_write(const char *path)
{
    return path_is_stream(path) ? made_binary(stdout)
                                : open_stream(path, GENERIC_WRITE, CREATE_ALWAYS);
}

FILE *system_open_to_update(const char *path)
{
    return open_stream(path, GENERIC_WRITE, OPEN_EXISTING);
}

FILE *system_create_new(const char *path)
{
    return open_stream(path, GENERIC_WRITE, CREATE_NEW);
}

/* A new file takes its folder's access list, and none of the old file's other streams. */
bool system_copy_attributes(const char *from, FILE *to)
{
    (void)from;
    (void)to;
    return false;
}

bool system_make_folder(const char *path)
{
    struct wide_path wide;
    return widen(path, &wide) && (checked(CreateDirectoryW(wide.text, NULL)) || errno == EEXIST);
}

/* Virus scanners and indexers hold each new file open for a moment, and so block its renaming. */
bool system_rename(const char *from, const char *to, bool replace)
{
    struct wide_path old, new;
    if (!widen(from, &old) || !widen(to, &new))
        return false;
    for (int tries = 1;; tries++) {
        if (checked(MoveFileExW(old.text, new.text, replace ? MOVEFILE_REPLACE_EXISTING : 0)))
            return true;
        if (tries == RENAME_TRIES || (errno != EACCES && errno != EBUSY))
            return false;
        Sleep(RENAME_PAUSE_MILLISECONDS);
    }
}

bool system_remove(const char *path)
{
    struct wide_path wide;
    return widen(path, &wide) && checked(DeleteFileW(wide.text));
}

bool system_touch(const char *path)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    const HANDLE file = open_handle(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    if (!file)
        return false;
    const bool touched = checked(SetFileTime(file, NULL, NULL, &now));
    CloseHandle(file);
    return touched;
}

bool system_list_folder(const char *path, bool (*visit)(void *data, const char *name), void *data)
{
    char name[SYSTEM_PATH_BYTES];
    WIN32_FIND_DATAW entry;
    if (snprintf(name, sizeof name, "%s/*", path) >= SYSTEM_PATH_BYTES) {
        errno = ENAMETOOLONG;
        return false;
    }
    const HANDLE search = start_search(name, &entry);
    if (!search)
        return false;
    do {
        if (narrow(entry.cFileName, name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
            !visit(data, name))
            break;
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}

#include "check/discovery/glob.h"

#include "base/system.h"
#include "fields/utf8.h"

/* `reached[i]` says that the part of the glob read so far can match the first i bytes of the path.
 */
struct matching {
    const char *path;
    size_t length;
    bool reached[SYSTEM_PATH_BYTES + 1];
};

/* A byte that is not UTF-8 matches only itself. */
static size_t read_letter(const char *text, uint32_t *code)
{
    const int length = utf8_decode(text, code);
    if (!length || system_is_separator(*text))
        *code = length ? '/' : (uint8_t)*text;
    return length ? (size_t)length : 1;
}

static bool starts_name(const struct matching *matching, size_t at)
{
    return at == 0 || system_is_separator(matching->path[at - 1]);
}

/* Returns the closing bracket of a set, or NULL if `glob` starts none. */
static const char *end_of_set(const char *glob)
{
    if (*glob != '[')
        return NULL;
    glob += 1 + (glob[1] == '!' || glob[1] == '^');
    return *glob ? strchr(glob + 1, ']') : NULL;
}

static bool set_has(const char *set, const char *end, uint32_t code)
{
    const bool negated = set[1] == '!' || set[1] == '^';
    for (set += 1 + negated; set < end;) {
        uint32_t low, high;
        set += read_letter(set, &low);
        high = low;
        if (*set == '-' && set + 1 < end)
            set += 1 + read_letter(set + 1, &high);
        if (code >= low && code <= high)
            return !negated;
    }
    return negated;
}

static const char *take_letter(struct matching *matching, const char *glob)
{
    uint32_t wanted, code;
    const char *set_end = end_of_set(glob), *rest = glob + read_letter(glob, &wanted);
    for (size_t at = matching->length + 1; at-- > 0;) {
        if (!matching->reached[at])
            continue;
        matching->reached[at] = false;
        const size_t next = at + read_letter(matching->path + at, &code);
        const bool wild = code != '/' && (set_end ? set_has(glob, set_end, code) : wanted == '?');
        if (code && (wild || (!set_end && code == wanted)))
            matching->reached[next] = true;
    }
    return set_end ? set_end + 1 : rest;
}

static const char *take_stars(struct matching *matching, const char *glob)
{
    const size_t stars = strspn(glob, "*");
    const bool whole_folders = stars > 1 && system_is_separator(glob[stars]);
    bool open = false;
    for (size_t at = 0; at <= matching->length; at++) {
        open = matching->reached[at] || (open && (stars > 1 || !starts_name(matching, at)));
        matching->reached[at] |= open && (!whole_folders || starts_name(matching, at));
    }
    return glob + stars + whole_folders;
}

static const char *without_start(const char *path)
{
    while (system_is_separator(path[*path == '.']))
        path += 1 + (*path == '.');
    return path;
}

bool glob_matches(const char *glob, const char *path, bool or_folder)
{
    struct matching matching;
    const bool anchored = without_start(glob) != glob;
    matching.path = path = without_start(path);
    matching.length = strlen(path);
    if (matching.length >= SYSTEM_PATH_BYTES)
        return false;
    for (size_t at = 0; at <= matching.length; at++)
        matching.reached[at] = anchored ? at == 0 : starts_name(&matching, at);
    for (glob = without_start(glob); *glob;) {
        if (system_is_separator(*glob) && !glob[1]) {
            or_folder = true;
            break;
        }
        glob = *glob == '*' ? take_stars(&matching, glob) : take_letter(&matching, glob);
    }
    for (size_t at = 0; or_folder && at < matching.length; at++)
        if (matching.reached[at] && system_is_separator(path[at]))
            return true;
    return matching.reached[matching.length];
}
